"""The form for what a table agrees on before a duel."""

from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.taom.options import LIMITS, Band, Extension, Options

_DEFAULTS = Options()
_EXTENSIONS = {
    Extension.HANDICAP: ("T31", "A larger mana pool makes every percent count for more."),
    Extension.ITEMS: ("T34", "Fighters bring the items and abilities on their sheets."),
    Extension.LIMIT_BREAKERS: ("T33", "One huge spell a duel, when its conditions are met."),
    Extension.DUELING: ("T32", "A sporting match: it ends at 5 ward, and nobody dies."),
    Extension.GRID: ("T35", "A 10 by 10 arena. Without it, everyone is at the same range."),
    Extension.BOSS: ("T36", "A party against one BOSS, who orders after seeing their moves."),
    Extension.WARFARE: ("T37", "Ambushes, weapons, hidden items, and wounds that carry over."),
}


def _number(name: str, label: str, help: str = "") -> Field:
    least, most = LIMITS[name]
    initial = getattr(_DEFAULTS, name)
    return Field(
        name, label, Kind.INTEGER, help, initial=initial, minimum=least, maximum=most, narrow=True
    )


def _with(extension: Extension, *fields: Field) -> Section:
    return Section(
        extension.label, fields, folded=True, when=When("extensions", (extension.value,))
    )


_CHOICE = Field(
    "extensions",
    "Extensions",
    Kind.MANY,
    choices=tuple(
        Choice(each.value, each.label, text, rule) for each, (rule, text) in _EXTENSIONS.items()
    ),
    initial=[Extension.HANDICAP.value, Extension.ITEMS.value],
)
_HOUSE_RULES = (
    _number("round_limit", "Round limit", "Then the higher ward wins."),
    _number("keyword_slots", "Keywords on a sheet"),
    _number("dispel_cooldown", "Rounds between dispels"),
    Field(
        "starting_range",
        "Starting range",
        Kind.MENU,
        choices=tuple(Choice(each.value, each.label.capitalize()) for each in Band),
        initial=_DEFAULTS.starting_range.value,
        narrow=True,
    ),
)
_AS_WRITTEN = tuple(
    Field(name, label, Kind.FLAG, help)
    for name, label, help in (
        (
            "any_hit_undoes_prepare",
            "Any hit undoes Prepare",
            "Taking a spell's damage is enough, so few prepared keywords survive an exchange (T5).",
        ),
        (
            "follow_up_at_once",
            "A Follow Up does not wait",
            "It flies like any attack, so only a fast last response earns it auto-hit (T22).",
        ),
        (
            "fall_on_resolving",
            "The fallen get one last react",
            "At 0 ward you stand until the spell's knockback lands, usually next round (T28).",
        ),
        (
            "winners_faint",
            "A winner can faint",
            "At 25 mana or less you faint even once your enemies are out, which is a draw (T29).",
        ),
    )
)

OPTIONS_FORM = Form(
    (
        Section("", (_CHOICE,)),
        _with(Extension.LIMIT_BREAKERS, _number("limit_breaker_cost", "Highest cost")),
        _with(
            Extension.DUELING,
            Field("judge", "Judge", help="Who presides over the match."),
            Field(
                "consent",
                "Anything goes",
                Kind.FLAG,
                "Everyone consents to physical attacks, illusions and self-harm.",
            ),
            Field(
                "approved_items",
                "Approved items",
                Kind.LINES,
                "One to a line. Leave it empty to approve whatever the sheets show.",
            ),
        ),
        _with(
            Extension.GRID,
            Field("shared_drafts", "Teammates confer", Kind.FLAG, "They read each other's drafts."),
            _number("stride", "Cells in a Move"),
            _number("close_cells", "Close range, in cells"),
            _number("mid_cells", "Mid range, in cells"),
        ),
        _with(
            Extension.WARFARE,
            Field("ambusher", "Ambusher", help="The fighter or team with the first round alone."),
        ),
        Section("House rules", _HOUSE_RULES, folded=True),
        Section(
            "As the author wrote it",
            _AS_WRITTEN,
            "In these four places the site's rules differ from the original, unless you tick them.",
            folded=True,
        ),
    )
)

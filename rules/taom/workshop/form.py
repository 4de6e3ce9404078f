"""The form in which a definition is made, without code."""

from collections.abc import Iterable, Sequence

from rules.core.codec import Json
from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.taom import definitions
from rules.taom.definitions import FIELDS, Family, Takes
from rules.taom.reading.definitions import LIMITS
from rules.taom.stock import STOCK
from rules.taom.workshop.clause_fields import ClauseFields, choices_of, condition_fields

CLAUSES = 6
CONDITIONS = 3
EFFECTS = 3
LIMIT_CONDITIONS = 10


def definition_form(kind: definitions.Kind, others: Sequence[Json]) -> Form:
    clauses = ClauseFields(
        kind,
        statuses=_names(definitions.Kind.STATUS, others),
        keywords=_names(definitions.Kind.KEYWORD, others),
    )
    own = [_OWN[name] for name in FIELDS[kind] if name in _OWN]
    if "spell" in FIELDS[kind]:
        is_powered = When("family", (Family.POWERED.value,))
        own.append(_spell(is_powered if "family" in FIELDS[kind] else None))
    rare = tuple(_RARE[name] for name in FIELDS[kind] if name in _RARE)
    return Form(
        (
            Section("", (_name(kind), _TEXT, *own)),
            *([_casting_conditions()] if "conditions" in FIELDS[kind] else []),
            *(_clause(clauses, number) for number in range(CLAUSES)),
            Section("Fine print", (*rare, _FURTHER), folded=True),
        )
    )


def _names(kind: definitions.Kind, others: Iterable[Json]) -> tuple[Choice, ...]:
    names = {each.name for each in STOCK if each.kind is kind}
    names |= {each["name"] for each in others if each.get("kind") == kind}
    return tuple(Choice(name, name) for name in sorted(names))


def _name(kind: definitions.Kind) -> Field:
    help = "With the name of a stock one, yours takes its place."
    if kind is definitions.Kind.KEYWORD:
        help += " End it with + for a variant, such as Piercing+."
    return Field("name", "Name", help=help, required=True)


def _clause(clauses: ClauseFields, number: int) -> Section:
    path = f"clauses.{number}"
    fields = tuple(clauses.clause(path, conditions=CONDITIONS, effects=EFFECTS))
    if number == 0:
        help = (
            "The owner is whoever casts the spell or has the thing; the opponent is at the other "
            "end. For an effect in your own words, say when it happens and then choose "
            "“Ask the storyteller”."
        )
        return Section("What it does", fields, help)
    return Section(
        f"Clause {number + 1}", fields, folded=True, when=When(f"clauses.{number - 1}.when")
    )


def _casting_conditions() -> Section:
    fields = tuple(condition_fields("conditions", LIMIT_CONDITIONS, None))
    return Section("When it may be cast", fields, "While these hold, its owner cannot anticipate.")


def _spell(when: When | None) -> Field:
    help = "Its power and keywords, as in a spell's brackets."
    return Field("spell", "It casts", help=help, placeholder="(16%, Piercing, Stall 1)", when=when)


def _number(name: str, label: str, help: str, when: When | None = None) -> Field:
    least, most = LIMITS[name]
    return Field(name, label, Kind.INTEGER, help, minimum=least, maximum=most, when=when)


def _by_name(*fields: Field) -> dict[str, Field]:
    return {field.name: field for field in fields}


_TEXT = Field("text", "In a line", Kind.PARAGRAPH, "What players read beside it in their forms.")
_HAS_A_NUMBER = When("takes", (Takes.NUMBER.value,))
_OWN = _by_name(
    Field(
        "negative",
        "It is a drawback",
        Kind.FLAG,
        "A negative keyword is open to all, and lets a weak spell carry a positive one.",
    ),
    Field(
        "helpful",
        "It helps",
        Kind.FLAG,
        "Its spell is cast on oneself or an ally, and deals no damage. To heal, add the spell's "
        "power to the target's ward when it hits.",
    ),
    Field("takes", "Its X is", Kind.MENU, choices=choices_of(Takes), initial=Takes.NOTHING.value),
    _number("most_x", "Highest X", "3, if left empty.", _HAS_A_NUMBER),
    Field("family", "Sort", Kind.MENU, choices=choices_of(Family), initial=Family.PASSIVE.value),
    _number("uses", "Uses in a duel", "Leave it empty for no limit."),
    Field(
        "cloaked",
        "Cloaked",
        Kind.FLAG,
        "Its line shows as xxxx until it is used. To hide only some words, put them in [brackets].",
    ),
)
_RARE = _by_name(
    Field("slotless", "Open to all", Kind.FLAG, "It need not be on the caster's sheet."),
    Field("on_defences", "For defences too", Kind.FLAG, "A defence may carry it."),
    Field("prepare_raises", "Prepare raises its X", Kind.FLAG, "By 1, in place of adding it."),
    _number("prepare_price", "Price of preparing it", "In mana."),
    _number("plain_x", "The X that every attack has anyway", "As with Knockback 1."),
)
_FURTHER = Field(
    "further",
    "Further clauses",
    Kind.PARAGRAPH,
    "What an imported definition holds beyond the room above is kept here, as its file has it.",
)

"""A power's definition, as a form."""

from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.spell_duel.forms import named
from rules.spell_duel.power_definitions import INFLICTABLE, MAX_CLAUSES, MAX_COST
from rules.spell_duel.powers import ARCANE_SKILL, EXTRA_COST, SCHOOLS
from rules.spell_duel.traits import ATTRIBUTES, RANKS, SIDES

_VERBS = {
    "damage": "Deal this many dice of damage",
    "field": "Damage over time: this many dice after each of the target's turns",
    "inflict": "Inflict a status",
    "confuse": "Distracted or Vulnerable (1), or both (2)",
    "fatigue": "Inflict this much Fatigue",
    "blind": "Give this penalty to actions against a foe",
    "fear": "Frighten, adding this on the Fear table",
    "drain": "Drain this many dice of Power Points",
    "dispel": "End one of their powers",
    "armor": "Change Toughness by this",
    "ward": "Take this off hostile powers and their damage",
    "deflect": "Take this off melee or ranged attacks",
    "barrier": "Raise a wall of this Hardness",
    "smite": "Add this to weapon damage",
    "trait": "Move a trait by this many die sizes",
    "rolls": "Change every trait roll by this",
    "casting": "Change casting rolls by this",
    "heal": "Heal this many Wounds",
    "leech": "Heal the caster by the Wounds dealt, up to this many",
    "watch": "See their next spell in private, and be able to counter it",
    "relieve": "Clear this many of Shaken, Distracted, Vulnerable",
    "summon": "Summon a creature that survives this many Wounds",
    "ask": "Ask the storyteller",
}
_AIMS = (
    Choice("foe", "One foe", "Damage over time burns them."),
    Choice("area", "A foe's whole side"),
    Choice("ally", "The caster or a friend"),
    Choice("self", "The caster", "Damage over time strikes the nearest foe."),
)
_HARMS = (
    Choice("none", "Neither", "It may be cast in any round."),
    Choice("injures", "It injures", "It must wait for round 3.", "S3"),
    Choice("incapacitates", "It incapacitates", "It must wait for round 3.", "S3"),
)
_RESISTANCES = (
    Choice("none", "It cannot be"),
    Choice("roll", "By a roll", "The target needs a 4."),
    Choice("opposed", "By an opposed roll", "The target must match the casting."),
    Choice("later", "Later", "The target rolls after each turn to shrug it off."),
)


def _one(name: str, label: str, choices: tuple[Choice, ...], kind: Kind = Kind.ONE) -> Field:
    first, narrow = choices[0].value, kind is Kind.MENU
    return Field(name, label, kind, "", choices, first, required=True, narrow=narrow)


def _clause(number: int) -> Section:
    path = f"clauses.{number}"
    verbs = tuple(Choice(*verb) for verb in _VERBS.items())
    statuses = tuple(Choice(status, status.title()) for status in INFLICTABLE)
    dice = tuple(Choice(str(sides), f"d{sides}") for sides in SIDES)
    unmeasured = ("inflict", "dispel", "watch", "ask")
    measured = When(f"{path}.do", tuple(verb for verb in _VERBS if verb not in unmeasured))
    rolled = When(f"{path}.do", ("damage", "field", "drain"))
    inflicts, asks = When(f"{path}.do", ("inflict",)), When(f"{path}.do", ("ask",))
    fields = (
        Field(f"{path}.do", "On a success", Kind.MENU, choices=verbs, required=not number),
        Field(f"{path}.amount", "Amount", Kind.INTEGER, initial=1, when=measured, narrow=True),
        Field(f"{path}.raised", "With a raise", Kind.INTEGER, when=measured, narrow=True),
        Field(f"{path}.sides", "Die", Kind.MENU, "", dice, "6", when=rolled, narrow=True),
        Field(f"{path}.status", "Status", Kind.MENU, "", statuses, required=True, when=inflicts),
        Field(f"{path}.raised_status", "And with a raise", Kind.MENU, "", statuses, when=inflicts),
        Field(f"{path}.text", "What is to be decided", required=True, when=asks),
    )
    return Section("Another effect" if number else "Effect", fields, folded=bool(number))


# fmt: off
POWER_FORM = Form((
    Section("The power", (
        Field("name", "Name", required=True),
        _one("school", "School", named(SCHOOLS), Kind.MENU),
        _one("rank", "Rank", named(RANKS), Kind.MENU),
        Field("cost", "Power Points", Kind.INTEGER, initial=2, required=True, minimum=1,
              maximum=MAX_COST, narrow=True),
        _one("aim", "Cast on", _AIMS),
        _one("harm", "Does it injure or incapacitate?", _HARMS),
    )),
    *map(_clause, range(MAX_CLAUSES)),
    Section("Resistance", (
        _one("resistance", "How it is resisted", _RESISTANCES),
        Field("resisted_by", "With", Kind.MENU, "", named((*ATTRIBUTES, ARCANE_SKILL)),
              required=True, when=When("resistance", ("roll", "opposed", "later"))),
        Field("raise_penalty", "Penalty to resist after a raise", Kind.INTEGER, minimum=0,
              maximum=6, when=When("resistance", ("roll",))),
    ), when=When("aim", ("foe", "area"))),
    Section("More", (
        Field("lasting", "It is sustained", Kind.FLAG, "For five rounds; Backlash ends it."),
        Field("extra", "It can be strengthened", Kind.FLAG,
              f"{EXTRA_COST} more Power Points buy a damage die, or a stronger creature."),
        Field("also_called", "Other names", Kind.LINES,
              "Powers that share a name counter each other as the same power."),
    ), folded=True),
))
# fmt: on

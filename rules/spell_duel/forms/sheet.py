"""The sheet as a form."""

from collections.abc import Iterator, Sequence

from rules.core.forms import Choice, Field, Form, Kind, Section
from rules.spell_duel.descriptions import describe_power
from rules.spell_duel.edges.definitions import KINDS
from rules.spell_duel.forms import named
from rules.spell_duel.library import Library
from rules.spell_duel.powers import Power
from rules.spell_duel.sheets import LIMITS
from rules.spell_duel.traits import ARCANE_SKILLS, ATTRIBUTES, RANKS, SIDES, SKILLS

_DICE = named(f"d{sides}" for sides in SIDES)
_COMMON_SKILLS = ("Spellcasting", "Faith", "Occult", "Taunt", "Intimidation")
_EDGES_HELP = (
    "Talents and flaws, one to a line. Any that is not named below stays on the sheet for the "
    "storyteller. If it only changes a number, as Brawny does, write it into that number."
)


def sheet_form(library: Library) -> Form:
    attributes = tuple(_die(f"attributes.{name}", name, "d6") for name in ATTRIBUTES)
    common = tuple(_die(f"skills.{name}", name) for name in _COMMON_SKILLS)
    rare = tuple(_die(f"skills.{name}", name) for name in SKILLS if name not in _COMMON_SKILLS)
    return Form(
        (
            Section("Attributes", attributes, "Each is a die: d4, d6, d8, d10, d12, then d12+1."),
            Section(
                "Skills",
                common,
                "Give your arcane skill a die: a blank skill rolls d4−2. Occult reads a foe's next "
                "spell, and the others make Tests.",
            ),
            Section("More skills", rare, "Other arcane skills are here.", folded=True),
            Section("Magic", tuple(_magic(library.powers))),
            Section("Edges and Hindrances", tuple(_edges(library)), _EDGES_HELP),
            Section("Staying power", tuple(_staying_power())),
            Section("Weapons", tuple(_weapon()), folded=True),
            Section("Familiar", tuple(_familiar()), "Name one to bring it along.", folded=True),
        )
    )


def _magic(powers: Sequence[Power]) -> Iterator[Field]:
    for name, label, choices in (
        ("arcane_skill", "Arcane skill", named(ARCANE_SKILLS)),
        ("rank", "Rank", named(RANKS)),
    ):
        yield Field(
            name, label, Kind.MENU, "", choices, choices[0].value, required=True, narrow=True
        )
    yield _number("power_points", "What spells are paid with.", initial=10)
    choices = tuple(Choice(p.name, p.name, " ".join(describe_power(p)[:2])) for p in powers)
    help = "A power needs its Rank. Take at least one that can end a fight, such as Bolt."
    yield Field("powers", "Powers", Kind.MANY, help, choices)
    help = "How your magic looks. One to a line: “fire” for every power, or “Bolt: ice” for one."
    yield Field("trappings", "Trappings", Kind.LINES, help)


def _edges(library: Library) -> Iterator[Field]:
    for kind in KINDS:
        played = ", ".join(edge.name for edge in library.edges if edge.kind == kind)
        yield Field(f"{kind}s", f"{kind.title()}s", Kind.LINES, f"Played in a duel: {played}.")


def _staying_power() -> Iterator[Field]:
    yield _number(
        "toughness", "The damage it takes to hurt you, with armor. Blank is 2 + half Vigor."
    )
    yield _number("parry", "The roll it takes to hit you in melee. Blank is 2 + half Fighting.")
    yield _number("bennies", "Luck tokens, in all. Blank is 3, changed by Luck or Bad Luck.")
    yield _number("wounds", "From earlier duels.")
    yield _number("fatigue", "From earlier duels.")
    yield Field("extra", "An Extra", Kind.FLAG, "No Wild Die, and one Wound ends their fight.")


def _weapon() -> Iterator[Field]:
    yield Field("weapon.name", "Name", placeholder="staff", narrow=True)
    yield Field("weapon.damage", "Damage", placeholder="Str+d4", narrow=True)
    yield Field("weapon.ranged", "Ranged", Kind.FLAG, "Rolls Shooting, and not Fighting.")
    help = "Any other weapon breaks the rules, unless the terms allow it."
    yield Field("weapon.bonded", "Bonded, or casts spells", Kind.FLAG, help)
    help = "One to a line, with its damage, and “ranged” or “bonded” if it is."
    yield Field("other_weapons", "Other weapons", Kind.LINES, help, placeholder="Bow (2d6, ranged)")


def _familiar() -> Iterator[Field]:
    yield Field("familiar.name", "Name", placeholder="raven", narrow=True)
    yield Field("familiar.die", "Die for every trait", choices=_DICE, placeholder="d6", narrow=True)
    yield Field(
        "familiar.toughness",
        "Familiar's Toughness",
        Kind.INTEGER,
        placeholder="4",
        minimum=1,
        narrow=True,
    )


def _die(name: str, label: str, initial: str = "") -> Field:
    return Field(name, label, choices=_DICE, initial=initial or None, narrow=True)


def _number(name: str, help: str = "", initial: int | None = None) -> Field:
    label, least, most = LIMITS[name]
    return Field(
        name, label, Kind.INTEGER, help, initial=initial, minimum=least, maximum=most, narrow=True
    )

"""A duelist's sheet."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.core.codec import Json, Value, load, tidied
from rules.core.refusals import Refused
from rules.spell_duel.powers import Power, called
from rules.spell_duel.spelling import letters, match, pick, split_list, tidy, unknown, within
from rules.spell_duel.traits import ATTRIBUTES, RANKS, SKILLS, read_die
from rules.spell_duel.weapons import Weapon, read_weapon, weapon_in

MAX_LINES = 80
MAX_SKILL_NAME = 60
MAX_EDGE_TEXT = 120
MAX_OTHER_WEAPONS = 12
USUAL_BENNIES = 3
LIMITS = {
    "power_points": ("Power Points", 0, 200),
    "toughness": ("Toughness", 1, 50),
    "parry": ("Parry", 0, 30),
    "bennies": ("Bennies", 0, 20),
    "wounds": ("Wounds", 0, 3),
    "fatigue": ("Fatigue", 0, 2),
}


class Familiar(Value, frozen=True):
    name: str = "familiar"
    die: str = "d6"
    toughness: int = 4


class Sheet(Value, frozen=True):
    """A character's traits, powers and gear. Once read, it has every attribute and a Rank."""

    attributes: dict[str, str] = {}
    skills: dict[str, str] = {}
    arcane_skill: str = "Spellcasting"
    rank: str = ""
    power_points: int = 10
    powers: tuple[str, ...] = ()
    toughness: int | None = None
    parry: int | None = None
    bennies: int | None = None  # in all; blank is the usual 3, as Edges change them
    extra: bool = False  # not a Wild Card
    trappings: tuple[str, ...] = ()  # "Bolt: fire", or "fire" for every power
    weapon: Weapon | None = None
    familiar: Familiar | None = None
    wounds: int = 0  # brought from earlier duels
    fatigue: int = 0
    edges: tuple[str, ...] = ()  # those that the library does not define are only text
    hindrances: tuple[str, ...] = ()
    other_weapons: tuple[str, ...] = ()  # "Knife (Str+d4)"

    @property
    def weapons(self) -> list[Weapon]:
        """Every weapon, the usual one first."""
        others = (read_weapon(w) for line in self.other_weapons if (w := weapon_in(line)))
        return [*filter(None, [self.weapon]), *others]

    def trappings_of(self, power: str) -> set[str]:
        lines = (line.rpartition(": ") for line in self.trappings)
        return {letters(trapping) for owner, _, trapping in lines if owner in ("", power)}


def read_sheet(written: Json, available: Sequence[Power]) -> Sheet:
    written = tidied(written)
    if isinstance(by_power := written.get("trappings"), dict):
        written = {**written, "trappings": [f"{p}: {each}" for p, each in by_power.items()]}
    for group in ("attributes", "skills"):
        if isinstance(dice := written.get(group), dict):  # 8 is a d8
            written = {**written, group: {name: str(die) for name, die in dice.items()}}
    sheet = load(written, Sheet, what="The sheet")
    for field, (label, least, most) in LIMITS.items():
        if (value := getattr(sheet, field)) is not None:
            within(value, least, most, label, field=field)
    for field in ("skills", "powers", "trappings"):
        within(len(getattr(sheet, field)), 0, MAX_LINES, f"The number of {field}", field=field)
    if sheet.extra and sheet.wounds:
        raise Refused("One Wound Incapacitates an Extra, who cannot then duel.", field="wounds")
    attributes = _attributes(sheet.attributes)
    skills = _skills(sheet.skills)
    powers = _powers(sheet.powers, available)
    weapon = sheet.weapon and read_weapon(sheet.weapon)
    return replace(
        sheet,
        attributes=attributes,
        skills=skills,
        arcane_skill=pick(sheet.arcane_skill, {**dict.fromkeys(SKILLS), **skills}, "a skill",
                          field="arcane_skill"),
        rank=_rank(sheet.rank, powers),
        powers=tuple(power.name for power in powers),
        trappings=_trappings(sheet.trappings, powers),
        weapon=weapon,
        other_weapons=_other_weapons(sheet.other_weapons, weapon),
        edges=_edge_names(sheet.edges, "edges"),
        hindrances=_edge_names(sheet.hindrances, "hindrances"),
        familiar=sheet.familiar and _familiar(sheet.familiar),
    )  # fmt: skip


def above_rank(sheet: Sheet, available: Sequence[Power]) -> list[Power]:
    known = (power for power in available if power.name in sheet.powers)
    return [power for power in known if RANKS.index(power.rank) > RANKS.index(sheet.rank)]


def check_learning(sheet: Sheet, available: Sequence[Power]) -> None:
    """Refuse a power above the character's Rank (B8). Only saving a sheet checks this."""
    if early := above_rank(sheet, available):
        problem = f"{early[0].name} needs {early[0].rank} Rank, and this duelist is {sheet.rank}."
        raise Refused(problem, field="powers", rule="B8")


def _attributes(written: Mapping[str, str]) -> dict[str, str]:
    attributes = dict.fromkeys(ATTRIBUTES, "d6")
    for name, die in written.items():
        attribute = pick(name, ATTRIBUTES, "an attribute", field="attributes")
        attributes[attribute] = str(read_die(die, f"attributes.{attribute}"))
    return attributes


def _skills(written: Mapping[str, str]) -> dict[str, str]:
    skills = {}
    for name, die in written.items():
        skill = match(name, SKILLS) or tidy(name, MAX_SKILL_NAME, "A skill's name", field="skills")
        if die.strip():
            skills[skill] = str(read_die(die, f"skills.{skill}"))
    return skills


def _powers(names: Sequence[str], available: Sequence[Power]) -> list[Power]:
    known: dict[str, Power] = {}
    for name in filter(str.strip, names):
        if not (found := called(name, available)):
            raise Refused(unknown(name, [p.name for p in available], "a power"), field="powers")
        known |= {power.name: power for power in found}
    return list(known.values())


def _rank(written: str, powers: Sequence[Power]) -> str:
    needed = max((power.rank for power in powers), key=RANKS.index, default=RANKS[0])
    return pick(written, RANKS, "a Rank", field="rank") if written else needed


def _trappings(lines: Sequence[str], powers: Sequence[Power]) -> tuple[str, ...]:
    trappings = []
    for line in lines:
        owner, _, names = tidy(line, 120, "A line of Trappings", field="trappings").rpartition(":")
        owners = [f"{power.name}: " for power in called(owner, powers)] if owner else [""]
        if not owners:
            problem = unknown(owner, [power.name for power in powers], "a power on this sheet")
            raise Refused(problem, field="trappings")
        each = [name.strip().lower() for name in re.split("[,;]", names) if letters(name)]
        trappings += [prefix + name for prefix in owners for name in each]
    within(len(trappings), 0, MAX_LINES, "The number of Trappings", field="trappings")
    return tuple(dict.fromkeys(trappings))


def _other_weapons(lines: Sequence[str], first: Weapon | None) -> tuple[str, ...]:
    field, weapons = "other_weapons", [first] if first else []
    within(len(lines), 0, MAX_OTHER_WEAPONS, "The number of other weapons", field=field)
    for line in (tidy(line, 200, "A weapon", field=field) for line in lines if line.strip()):
        if not (weapon := weapon_in(line)):
            raise Refused(f"“{line[:40]}” has no damage. Write Knife (Str+d4).", field=field)
        weapon = read_weapon(weapon, field)
        if match(weapon.name, (each.name for each in weapons)):
            raise Refused(f"Two weapons are called “{weapon.name}”.", field=field)
        weapons.append(weapon)
    return tuple(map(str, weapons[bool(first) :]))


def _edge_names(lines: Sequence[str], field: str) -> tuple[str, ...]:
    """Kept as they were typed, since a chronicle may define one later."""
    within(len(lines), 0, MAX_LINES, f"The number of {field.title()}", field=field)
    typed = (tidy(line, 1_000, "A line", field=field) for line in lines)
    names = [tidy(n, MAX_EDGE_TEXT, "One name", field=field) for t in typed for n in split_list(t)]
    within(len(names), 0, MAX_LINES, f"The number of {field.title()}", field=field)
    return tuple(dict.fromkeys(names))


def _familiar(familiar: Familiar) -> Familiar:
    return Familiar(
        tidy(familiar.name, 40, "A familiar's name", field="familiar.name") or "familiar",
        str(read_die(familiar.die, "familiar.die")),
        within(familiar.toughness, 1, 20, "A familiar's Toughness", field="familiar.toughness"),
    )


def creature_sheet(die: str, toughness: int | None = None) -> Sheet:
    """S25: a creature is an Extra with one die for everything."""
    return Sheet(
        attributes=dict.fromkeys(ATTRIBUTES, die),
        skills={"Athletics": die, "Fighting": die, "Intimidation": die},
        rank=RANKS[0],
        power_points=0,
        toughness=toughness,
        bennies=0,
        extra=True,
        weapon=Weapon("claws", "Str+d6", bonded=True),
    )

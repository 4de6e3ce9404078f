"""The parts of a savaged.us export that a duel needs. Older exports lack many of them."""

import re

import msgspec

from rules.core.codec import load
from rules.core.refusals import Refused
from rules.spell_duel.spelling import letters

MAX_ENTRIES = 500

_POINTS = re.compile(r"(?:power points|ppe|isp)\W{0,3}(\d{1,3})|(\d{1,3}) power points", re.I)


class _Part(msgspec.Struct, frozen=True, rename="camel"):
    name: str = ""


class Entry(_Part, frozen=True):
    major: bool = False  # of a Hindrance


class Arm(_Part, frozen=True):
    """An entry in the list of weapons."""

    damage: str = ""
    range: str = ""
    notes: str = ""
    equipped: bool = False

    @property
    def is_no_weapon(self) -> bool:
        """The list of weapons also holds bare hands and every damaging power."""
        return letters(self.name) == "unarmed" or self.notes.startswith("Power")


class Ability(_Part, frozen=True):
    description: str = ""


class Trait(_Part, frozen=True):
    value: str = ""
    die_value: int = 0
    mod: int = 0


class Known(_Part, frozen=True):
    """A power that a character knows."""

    original_name: str = ""
    book_power_name: str = ""
    aspect_only_name: str = ""
    power_points: str | int = ""
    trappings: str = ""
    skill_modifier: int = 0

    @property
    def title(self) -> str:
        return (self.name or self.original_name).strip()

    @property
    def names(self) -> list[str]:
        """The book's names first, since a player may rename a power: "Sunlance (Bolt)"."""
        given = (self.aspect_only_name, self.original_name, self.book_power_name, self.name)
        parts = re.split(r"[():.]", re.sub(r"^\s*and\s", "", self.name))
        return [name for name in (*given, *parts) if letters(name)]


class Background(_Part, frozen=True):
    arcane_skill: str = ""
    power_points_max: int | None = None
    powers: tuple[Known, ...] = ()


class Export(_Part, frozen=True):
    """A character as savaged.us has it. A stat block is read into this shape too."""

    attributes: tuple[Trait, ...] = ()
    skills: tuple[Trait, ...] = ()
    abs: tuple[Background, ...] = ()
    abilities: tuple[Ability, ...] = ()
    edges: tuple[Entry, ...] = ()
    hindrances: tuple[Entry, ...] = ()
    weapons: tuple[Arm, ...] = ()
    allied_extras: tuple[Entry, ...] = ()
    player_character: bool = True  # and not from the bestiary
    swade: bool = True
    wildcard: bool = True
    rank: int | None = None
    rank_name: str = ""
    toughness_total: int | None = None
    parry_total: int | None = None
    bennies: int | None = None
    bennies_max: int | None = None
    wounds: int = 0
    wounds_max: int | None = None
    fatigue: int = 0

    @property
    def backgrounds(self) -> tuple[Background, ...]:
        """A bestiary entry gets one only if its Power Points stand alone, as a bare number."""
        listed = [each.description for each in self.abilities if letters(each.name) == "powers"]
        if self.abs or not listed:
            return self.abs
        points = _POINTS.search(" ".join(f"{a.name}: {a.description}" for a in self.abilities))
        names = re.split(r",| and ", _POINTS.sub("", listed[0]))[:MAX_ENTRIES]
        powers = tuple(Known(name.strip(" .;")) for name in names if letters(name))
        return (Background("", "", points and int(points[1] or points[2]), powers),)


def read_export(data: object) -> Export:
    if isinstance(data, list) and data and all(map(_is_export, data)):
        if len(data) > 1:
            raise Refused(f"This file holds {len(data)} characters. Export them one at a time.")
        data = data[0]
    if not _is_export(data):
        raise Refused(_mistake(data))
    return load(_without_nulls(data), Export, what="This savaged.us export")


def _is_export(data: object) -> bool:
    return isinstance(data, dict) and isinstance(data.get("attributes"), list)


def _mistake(data: object) -> str:
    keys = data.keys() if isinstance(data, dict) else set()
    if {"seats", "system"} <= keys:
        return "This is a duel script, not a character."
    if "items" in keys and keys & {"system", "data"}:
        return "This looks like a Foundry VTT actor. Export plain JSON from savaged.us instead."
    if "attribute_assignments" in keys:
        return "This is a savaged.us save or backup. Use its JSON export instead."
    return "This is not a savaged.us character export: it has no list of attributes."


def _without_nulls(node: object) -> object:
    """The site writes null for whatever it could not work out."""
    if isinstance(node, dict):
        return {name: _without_nulls(value) for name, value in node.items() if value is not None}
    if isinstance(node, list):
        if len(node) > MAX_ENTRIES:
            raise Refused(f"A list in this export has more than {MAX_ENTRIES} entries.")
        return [_without_nulls(value) for value in node if value is not None]
    return node

"""A duelist's weapons, and the line of text that stands for one: "Bow (2d6, ranged)"."""

import re

from msgspec.structs import replace

from rules.core.codec import Value
from rules.core.refusals import Refused
from rules.spell_duel.spelling import tidy

MAX_WEAPON_NAME = 40

_TERM = r"(?:str|[1-6]?d(?:4|6|8|10|12)|\d{1,2})"
_DAMAGE = re.compile(rf"{_TERM}(?:\+{_TERM}){{0,2}}(?:-\d{{1,2}})?")
_DAMAGE_IN_TEXT = re.compile(
    r"\b(?:str(?:ength)?|\dd\d{1,2})\b(?: ?[-+] ?\d?d?\d{1,2}\b){0,3}|(?<=damage )d\d{1,2}\b"
)
_NOT_DAMAGE = re.compile(r"\bmin\w*\.? str\w*:? ?d\d+")
_SHORT_RANGE = re.compile(r"(\d{1,3}) ?/ ?\d{1,3} ?/ ?\d")
_LINE = re.compile(r"(.*)[(\[]([^()\[\]]*)[)\]]\W*|([^:]*):(.*)")


class Weapon(Value, frozen=True):
    name: str = "weapon"
    damage: str = "Str+d4"
    ranged: bool = False
    bonded: bool = False  # or one that casts spells

    def __str__(self) -> str:
        return f"{self.name} ({self.damage}{', ranged' * self.ranged}{', bonded' * self.bonded})"


FISTS = Weapon("bare hands", "Str")


def read_weapon(weapon: Weapon, field: str = "") -> Weapon:
    damage = re.sub("[−–]", "-", "".join(weapon.damage.lower().split())).replace("strength", "str")
    if not (_DAMAGE.fullmatch(damage) and re.search("str|d", damage)):
        problem = f"“{weapon.damage[:20]}” is not damage. Write Str+d6, 2d6 or 2d6+1."
        raise Refused(problem, field=field or "weapon.damage")
    name = tidy(weapon.name, MAX_WEAPON_NAME, "A weapon's name", field=field or "weapon.name")
    return replace(weapon, name=name or "weapon", damage=damage.replace("str", "Str"))


def weapon_in(line: str) -> Weapon | None:
    """The weapon in a line such as "Colt (.44) (Range 12/24/48, Damage 2d6+1)", still unchecked."""
    if not (parts := _LINE.fullmatch(line.strip())):
        return None
    name, details = parts[1] or parts[3] or "", (parts[2] or parts[4] or "").lower()
    details = _NOT_DAMAGE.sub("", re.sub("[−–]", "-", details))
    if not (damage := _DAMAGE_IN_TEXT.search(details)):
        return None
    is_ranged = "ranged" in details or is_shot(details, damage[0])
    is_bonded = "bonded" in details and "not bonded" not in details
    return Weapon(name.strip(), damage[0], is_ranged, is_bonded)


def is_shot(ranges: str, damage: str) -> bool:
    """Whether ranges such as "12/24/48" are a bow's or a gun's, and not a thrown knife's."""
    short = _SHORT_RANGE.search(ranges)
    return bool(short and (int(short[1]) >= 10 or "str" not in damage.lower()))

"""An imported character's Edges, Hindrances and weapons, as a sheet lists them."""

import re

from rules.core.codec import Json, dump
from rules.core.refusals import Refused
from rules.spell_duel.importing.savaged_us import Arm, Entry, Export
from rules.spell_duel.sheets import MAX_EDGE_TEXT, MAX_OTHER_WEAPONS
from rules.spell_duel.spelling import letters
from rules.spell_duel.weapons import MAX_WEAPON_NAME, Weapon, is_shot, read_weapon

_CASTS_SPELLS = re.compile(r"\b(staff|stave|wand)\b", re.I)


def read_edges(export: Export) -> Json:
    return {"edges": [*map(_line, export.edges)], "hindrances": [*map(_line, export.hindrances)]}


def read_weapons(export: Export, doubts: list[str], left_out: list[str]) -> Json:
    """An export's weapons, as fields of a sheet.

    The usual weapon is one that the duel allows, or else the one in hand.
    """
    weapons: dict[str, Weapon] = {}
    for arm in sorted(export.weapons, key=lambda arm: not arm.equipped):
        if arm.is_no_weapon:
            continue
        try:
            weapon = _weapon(arm)
        except Refused:
            left_out.append(f"The weapon {arm.name[:MAX_WEAPON_NAME]} has no damage to roll.")
            continue
        if len(weapons) > MAX_OTHER_WEAPONS:
            left_out.append(f"There is no room for the weapon {weapon.name}.")
        elif weapons.setdefault(letters(weapon.name), weapon) is weapon and _is_taken_as_bonded(
            arm
        ):
            doubts.append(f"{weapon.name} is taken to cast spells, so a duel allows it.")
    if not weapons:
        return {}
    usual, *others = sorted(weapons.values(), key=lambda weapon: not weapon.bonded)
    return {"weapon": dump(usual), "other_weapons": [str(weapon) for weapon in others]}


def _line(entry: Entry) -> str:
    """An Edge or a Hindrance as a line of a sheet.

    savaged.us writes "Thin Skinned (major)", or in older exports only sets a flag.
    """
    is_unmarked = entry.major and "major" not in entry.name.lower()
    return f"{entry.name}{' (major)' * is_unmarked}"[:MAX_EDGE_TEXT]


def _weapon(arm: Arm) -> Weapon:
    is_ranged = arm.range == "ranged" or is_shot(arm.range, arm.damage)
    is_bonded = "bonded" in arm.notes.lower() or _is_taken_as_bonded(arm)
    name = " ".join(arm.name.split())[:MAX_WEAPON_NAME]
    return read_weapon(Weapon(name, arm.damage, is_ranged, is_bonded))


def _is_taken_as_bonded(arm: Arm) -> bool:
    return bool(_CASTS_SPELLS.search(arm.name)) and "bonded" not in arm.notes.lower()

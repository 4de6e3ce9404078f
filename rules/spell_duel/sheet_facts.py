"""A sheet as anyone may read it, and what its owner should be warned of."""

from collections.abc import Iterator

from rules.core.boards import Fact
from rules.spell_duel.edges.definitions import find_edge
from rules.spell_duel.fighters import new_duelist
from rules.spell_duel.library import Library
from rules.spell_duel.sheets import Sheet
from rules.spell_duel.traits import ATTRIBUTES
from rules.spell_duel.weapons import Weapon


def describe_sheet(sheet: Sheet, library: Library) -> list[Fact]:
    skills = ", ".join(f"{name} {die}" for name, die in sorted(sheet.skills.items()))
    duelist = new_duelist("", "", sheet, library.edges)
    facts = [
        Fact("Rank", f"{sheet.rank} {'Extra' if sheet.extra else 'Wild Card'}"),
        Fact("Attributes", ", ".join(f"{name} {sheet.attributes[name]}" for name in ATTRIBUTES)),
        Fact("Skills", skills or "None"),
        Fact("Arcane skill", f"{sheet.arcane_skill} {duelist.die(sheet.arcane_skill)}", "B8"),
        Fact("Powers", ", ".join(sheet.powers) or "None"),
        Fact("Power Points", str(sheet.power_points)),
        Fact("Toughness", str(duelist.toughness), "B5"),
        Fact("Parry", str(duelist.parry), "S26"),
        Fact("Bennies", str(duelist.bennies), "S16"),
        *_edges(sheet, library),
    ]
    if sheet.trappings:
        facts.append(Fact("Trappings", "; ".join(sheet.trappings), "S15"))
    if weapons := sheet.weapons:
        label = "Weapons" if len(weapons) > 1 else "Weapon"
        facts.append(Fact(label, "; ".join(map(_weapon, weapons)), "S26"))
    if familiar := sheet.familiar:
        traits = f"{familiar.die}, Toughness {familiar.toughness}"
        facts.append(Fact("Familiar", f"{familiar.name} ({traits})", "S25"))
    carried = {"Wounds": sheet.wounds, "Fatigue": sheet.fatigue}
    return facts + [Fact(label, str(number)) for label, number in carried.items() if number]


def sheet_warnings(sheet: Sheet, library: Library) -> list[str]:
    harmful = [p for p in library.powers if p.name in sheet.powers and p.harm != "none"]
    is_armed = any(weapon.bonded for weapon in sheet.weapons)
    if is_armed or any(power.cost <= sheet.power_points for power in harmful):
        return []
    cause = "too few Power Points for any power" if harmful else "no power"
    cure = "Raise the Power Points" if harmful else "Add one (Bolt, say)"
    if sheet.weapons:
        cure += ", mark a weapon as bonded, or agree to terms that allow any weapon"
    return [f"This duelist cannot hurt anyone, with {cause} that does harm. {cure}."]


def _edges(sheet: Sheet, library: Library) -> Iterator[Fact]:
    unplayed = []
    for label, lines in (("Edges", sheet.edges), ("Hindrances", sheet.hindrances)):
        if played := [line for line in lines if find_edge(line, library.edges)]:
            yield Fact(label, ", ".join(played), "S30")
        unplayed += [line for line in lines if line not in played]
    if unplayed:
        yield Fact("For the storyteller", ", ".join(unplayed), "S30")


def _weapon(weapon: Weapon) -> str:
    kind = f"{'ranged' if weapon.ranged else 'melee'}, {'not ' * (not weapon.bonded)}bonded"
    return f"{weapon.name} ({weapon.damage}, {kind})"

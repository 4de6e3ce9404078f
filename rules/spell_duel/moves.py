"""The actions open to a fighter now. The order form and the bots both choose from these."""

from msgspec.structs import replace

from rules.spell_duel.checks import breaches
from rules.spell_duel.orders import Action
from rules.spell_duel.reading import targets
from rules.spell_duel.state import Table


def possible_moves(table: Table, name: str, *, purse: int = 0) -> list[Action]:
    """Every action, with its likeliest target, whether or not the duel's rules allow it."""
    actor = table[name]
    is_held = actor.is_("entangled") or actor.is_("bound")
    moves = [Action("cast", power.name) for power in table.powers_of(name) if power.cost <= purse]
    moves.append(Action("test"))
    if not actor.master and not table.ordinary:
        moves.append(Action("watch"))
    if not actor.master:
        moves.append(Action("disarm"))
    if not actor.is_("bound"):
        others = [] if actor.is_("disarmed") else actor.sheet.weapons[1:]
        moves += [Action("attack"), *(Action("attack", weapon=each.name) for each in others)]
    aimed = [
        replace(move, target=possible[0].name)
        for move in moves
        if (possible := targets(table, name, move))
    ]
    can_pick_up = actor.has_dropped_weapon and not (actor.is_("bound") or actor.master)
    return [Action("escape")] * is_held + [Action("pick_up")] * can_pick_up + aimed


def legal_moves(table: Table, name: str, *, purse: int = 0) -> list[Action]:
    return [m for m in possible_moves(table, name, purse=purse) if not breaches(table, name, m)]

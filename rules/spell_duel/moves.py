"""The actions open to a fighter now. The order form and the bots both choose from these."""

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
    if not actor.is_("bound"):
        moves.append(Action("attack"))
    aimed = [
        Action(move.do, move.power, target=possible[0].name)
        for move in moves
        if (possible := targets(table, name, move))
    ]
    return [Action("escape")] * is_held + aimed


def legal_moves(table: Table, name: str, *, purse: int = 0) -> list[Action]:
    return [m for m in possible_moves(table, name, purse=purse) if not breaches(table, name, m)]

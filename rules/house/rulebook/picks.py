"""Picks, moves and tables in words."""

from collections import defaultdict

from rules.core.formulas import figure, say, say_condition
from rules.core.wording import count, listing
from rules.house.definition import Who
from rules.house.game import MAX_BID, Game, Move, Pick, Table


def whenever(game: Game, who: Who) -> str:
    if not game.alternates:
        return "Each round"
    return {"attacker": "On your turn", "defender": "On your foe's turn", "both": "Every turn"}[who]


def pick_words(game: Game, pick: Pick) -> list[str]:
    how_many = "one" if pick.count == 1 else str(pick.count)
    if pick.among:
        offer = f"{how_many} of the moves that you picked for {pick.among}"
    elif pick.up_to:
        limit = f", and {MAX_BID} at most" * (len(pick.moves) > MAX_BID)
        offer = f"a number from 0 to {say(pick.up_to)}{limit}"
    else:
        names = listing((move.name for move in pick.moves), "or")
        offer = names if pick.count == 1 else f"{how_many} of {names}"
    condition = f", if {say_condition(pick.only_if)}," if pick.only_if else ""
    words = [f"{whenever(game, pick.who)}{condition} you {'may ' * pick.is_optional}pick {offer}."]
    if pick.up_to and pick.spends:
        words.append(f"It costs that much {pick.spends}.")
    if not all(move.may_repeat for move in pick.moves):
        free = listing(move.name for move in pick.moves if move.may_repeat)
        words.append(f"No move may follow itself{f', but for {free}' if free else ''}.")
    if pick.is_yes_or_no:
        words += move_words(game, pick, pick.moves[0])
    return [*words, pick.help] if pick.help else words


def move_words(game: Game, pick: Pick, move: Move) -> list[str]:
    words = [move.help] if move.help else []
    if move.open_if:
        words.append(f"It is open only if {say_condition(move.open_if)}.")
    if move.cost:
        words.append(f"Its cost in {pick.spends} is {say(move.cost)}.")
    if move.uses:
        words.append(f"Uses in one duel: {say(move.uses)}.")
    if move.wait:
        words.append(f"Once used, it is closed for {count(move.wait, 'round')}.")
    if pick.name in game.named and not (pick.is_yes_or_no and move.value == 1):
        words.append(f"It makes your {pick.name} worth {figure(move.value)}.")
    return [*words, *table_gains(game, pick, move)]


def table_words(table: Table) -> list[str]:
    head = f"Your {table.rows.name} is set against your foe's {table.columns.name}."
    rows = ((move.name, " ".join(_gains(table, move))) for move in table.rows.moves)
    return [head, *(f"{name}: {gains}" for name, gains in rows if gains)]


def table_gains(game: Game, pick: Pick, move: Move) -> list[str]:
    tables = (table for stage in game.stages for table in stage.tables if table.rows is pick)
    return [gain for table in tables for gain in _gains(table, move)]


def _gains(table: Table, move: Move) -> list[str]:
    against = defaultdict(list)
    for other in table.columns.moves:
        for result in table.cells.get((move.name, other.name), ()):
            against[result].append(other.name)
    return [f"{result} against {listing(moves, 'or')}." for result, moves in against.items()]

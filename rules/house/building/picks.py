"""Builds a game's picks and tables."""

from collections.abc import Sequence
from math import comb, prod

from rules.core.formulas import Formula, Name
from rules.core.formulas.nodes import Constant, Operation
from rules.core.formulas.vocabulary import plain
from rules.house import definition as written
from rules.house import keys
from rules.house.building.glossary import PICKS, moves_of, table_results
from rules.house.building.naming import results_in
from rules.house.building.reader import Reader
from rules.house.game import MAX_BID, Move, Pick, Table
from rules.house.state import held


def build_pick(reader: Reader, definition: written.Definition, index: int) -> Pick:
    pick, field = definition.picks[index], f"picks.{index}"
    at, rule = (pick.stage, PICKS, index), reader.rule(pick.name)
    gauges = [gauge.name for gauge in definition.gauges]
    up_to = reader.number(pick.up_to, f"{field}.up_to", at, pick.who)
    among = ""
    if pick.among:
        earlier = [p.name for p in definition.picks if p.stage < pick.stage and p.moves]
        among = reader.one_of(pick.among, earlier, f"{field}.among", "pick of an earlier stage")
        moves = [
            _narrowed(pick, among, move, place, rule)
            for place, move in enumerate(moves_of(pick, definition))
        ]
    elif up_to:
        moves = _numbers(pick, up_to, rule)
    else:
        moves = [_move(reader, pick, index, place, rule) for place in range(len(pick.moves))]
    if len(moves) < pick.count and not pick.among:
        needed = "a move" if pick.count == 1 else f"at least {pick.count} moves"
        reader.fault(f"{field}.moves", f"“{pick.name}” needs {needed}.")
    is_paid = pick.spends or any(move.cost for move in moves)
    return Pick(
        name=pick.name,
        rule=rule,
        help=pick.help,
        moves=tuple(moves),
        who=pick.who,
        only_if=reader.condition(pick.only_if, f"{field}.only_if", at, pick.who),
        count=pick.count,
        is_optional=pick.is_optional,
        spends=reader.one_of(pick.spends, gauges, f"{field}.spends", "gauge to pay costs from")
        if is_paid
        else "",
        among=among,
        up_to=None if among else up_to,
    )


def build_table(
    reader: Reader, definition: written.Definition, index: int, picks: Sequence[Pick]
) -> Table | None:
    table, field = definition.tables[index], f"tables.{index}"
    named = {pick.name: pick for pick in picks}
    rows = named.get(reader.one_of(table.rows, named, f"{field}.rows", "pick"))
    columns = named.get(reader.one_of(table.columns, named, f"{field}.columns", "pick"))
    if rows is None or columns is None:
        return None
    if definition.turns == "alternate" and rows.who == columns.who != "both":
        message = f"Only the {rows.who} picks these, so there is nothing to set against them."
        reader.fault(field, f"{message} Let both act at once, or ask both fighters.")
    results, cells = table_results(definition), {}
    for row, line in table.cells.items():
        mine = reader.one_of(row, (m.name for m in rows.moves), field, f"move of {rows.name}")
        for column, cell in line.items():
            known = (move.name for move in columns.moves)
            theirs = reader.one_of(column, known, field, f"move of {columns.name}")
            cells[mine, theirs] = tuple(results[plain(name)][0] for name in results_in(cell))
    return Table(index, reader.rule("Table"), rows, columns, cells)


def are_linked(picks: Sequence[Pick]) -> bool:
    answers = {key for pick in picks for key in (pick.name, *(move.key for move in pick.moves))}
    formulas = [pick.only_if for pick in picks]
    formulas += [f for pick in picks for m in pick.moves for f in (m.open_if, m.cost, m.uses)]
    paid_from = [pick.spends for pick in picks if pick.spends]
    return len(set(paid_from)) < len(paid_from) or any(
        name.key[1] in answers for formula in formulas if formula for name in formula.names
    )


def ways_to_answer(picks: Sequence[Pick]) -> int:
    return prod(comb(len(pick.moves), pick.count) + pick.is_optional for pick in picks)


def _move(reader: Reader, pick: written.Pick, index: int, place: int, rule: str) -> Move:
    move, field = pick.moves[place], f"picks.{index}.moves.{place}"
    at, is_the_pick = (pick.stage, PICKS, index), (move.name, 1) == (pick.name, len(pick.moves))
    return Move(
        name=move.name,
        rule=rule if is_the_pick else reader.rule(move.name, pick.name),
        key=keys.move(pick.name, move.name),
        value=place + 1 if move.value is None else held(move.value),
        help=move.help,
        open_if=reader.condition(move.open_if, f"{field}.open_if", at, pick.who),
        cost=reader.number(move.cost, f"{field}.cost", at, pick.who),
        uses=reader.number(move.uses, f"{field}.uses", at, pick.who),
        wait=move.wait,
        may_repeat=move.may_repeat or not pick.no_repeat,
    )


def _narrowed(pick: written.Pick, among: str, move: written.Move, place: int, rule: str) -> Move:
    words = (f"you {did} {move.name} for {among}" for did in ("picked", "did not pick"))
    return Move(
        name=move.name,
        rule=rule,
        key=keys.move(pick.name, move.name),
        value=place + 1 if move.value is None else held(move.value),
        help=move.help,
        open_if=Name((keys.OWN, keys.move(among, move.name)), *words),
        may_repeat=move.may_repeat or not pick.no_repeat,
    )


def _numbers(pick: written.Pick, up_to: Formula, rule: str) -> list[Move]:
    highest = min(int(up_to.number), MAX_BID) if isinstance(up_to, Constant) else MAX_BID
    return [
        Move(
            name=str(number),
            rule=rule,
            key=keys.move(pick.name, str(number)),
            value=number,
            open_if=Operation("≥", up_to, Constant(number)) if number else None,
            cost=Constant(number) if pick.spends and number else None,
            may_repeat=not pick.no_repeat,
        )
        for number in range(highest + 1)
    ]

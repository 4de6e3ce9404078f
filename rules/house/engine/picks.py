"""Which picks a fighter is asked, which moves are open, and what picking one does."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.core.events import Part
from rules.core.formulas import Number, figure, say_condition
from rules.core.wording import count, listing
from rules.house import keys
from rules.house.engine.fight import Fight, Side
from rules.house.game import ROUNDS_RULE, Move, Pick, Table
from rules.house.state import held

Answer = tuple[Move, ...]
Order = dict[Pick, Answer]


def picks_for(fight: Fight, side: Side) -> list[Pick]:
    return [pick for pick in fight.stage.picks if side in fight.those(pick.who)]


def asked(fight: Fight) -> list[str]:
    """The seats that must give an order in this stage.

    Whoever attacks always writes a post. Others are asked only if they have a move to pick.
    """
    attackers = fight.those("attacker") if fight.stage_number == 0 else ()
    return [
        side.name
        for side in fight.sides
        if side in attackers or any(open_moves(side, pick) for pick in picks_for(fight, side))
    ]


def cost_of(side: Side, move: Move) -> Number:
    return max(0, held(side.worth(move.cost))) if move.cost else 0


def uses_left(side: Side, move: Move) -> int:
    return max(0, int(side.worth(move.uses) - side[keys.times_used(move.key)]))


def why_closed(side: Side, pick: Pick, move: Move) -> str:
    """Why a fighter may not pick this move now, or "" if they may."""
    if not move.may_repeat and side[keys.last(move.key)]:
        return "cannot be picked twice running"
    if move.uses and not uses_left(side, move):
        return "has no uses left"
    used = move.wait and side[keys.round_used(move.key)]
    if used and (wait := int(used + move.wait + 1 - side[keys.ROUND])) > 0:
        return f"is open again in {count(wait, 'round')}"
    if move.cost and (cost := cost_of(side, move)) > max(0, side[pick.spends]):
        return f"costs {figure(cost)} {pick.spends}, and you have {figure(side[pick.spends])}"
    if move.open_if and not side.holds(move.open_if):
        return f"is open only if {say_condition(move.open_if)}"
    return ""


def open_moves(side: Side, pick: Pick) -> list[Move]:
    if not side.holds(pick.only_if):
        return []
    return [move for move in pick.moves if not why_closed(side, pick, move)]


def answers(side: Side, pick: Pick) -> list[Answer]:
    """Every legal answer. With too few moves open, or too little to pay, fewer are picked."""
    moves = open_moves(side, pick)
    for size in range(min(pick.count, len(moves)), 0, -1):
        legal = list(combinations(moves, size))
        if size > 1 and pick.spends:
            purse = max(0, side[pick.spends])
            costs = {move: cost_of(side, move) for move in moves}
            legal = [each for each in legal if sum([costs[move] for move in each]) <= purse]
        if legal:
            return [*legal, ()] if pick.is_optional else legal
    return [()]


def having(side: Side, pick: Pick, answer: Answer) -> Side:
    """The fighter as the next pick of the same order finds them."""
    supposed = side.supposing({})
    _mark(supposed, pick, answer)
    return supposed


def every_order(side: Side, picks: Sequence[Pick]) -> Iterator[Order]:
    if not picks:
        yield {}
        return
    pick, *rest = picks
    for answer in answers(side, pick):
        for others in every_order(having(side, pick, answer) if rest else side, rest):
            yield {pick: answer, **others}


def reveal(fight: Fight, orders: dict[Side, Order]) -> None:
    """Marks the moves as picked, pays for them, and looks them up in the tables."""
    paid = {s: _priced(s, order) for s, order in orders.items() if any(p.spends for p in order)}
    for side, order in orders.items():
        for pick, answer in order.items():
            if answer or (pick.is_optional and open_moves(side, pick)):
                _pick(fight, side, pick, answer, paid[side][pick] if side in paid else 0)
            elif pick.only_if is None and not pick.is_optional:
                text = f"{side.name} has no move open for {pick.name}."
                fight.tell("no_move", text, side, pick.rule, part=Part.ACTION, pick=pick.name)
        if not order and fight.game.alternates:
            fight.tell("turn", f"It is {side.name}'s turn.", side, ROUNDS_RULE, part=Part.ACTION)


def look_up(fight: Fight, table: Table) -> None:
    for side in fight.those(table.rows.who):
        foe = fight.foe(side)
        against = [move for move in table.columns.moves if move.key in foe.values]
        for mine in [move for move in table.rows.moves if move.key in side.values]:
            for theirs in against:
                if results := table.cells.get((mine.name, theirs.name)):
                    side.values.update(dict.fromkeys(map(keys.result, results), 1))
                    text = (
                        f"{mine.name} against {theirs.name} gives {side.name} {listing(results)}."
                    )
                    fight.tell("table", text, side, table.rule, results=list(results))


def _priced(side: Side, order: Order) -> dict[Pick, Number]:
    """Both orders are priced before either is paid, so that the seats' order changes nothing."""
    prices = {}
    for pick, answer in order.items():
        prices[pick] = sum([cost_of(side, move) for move in answer])
        side = having(side, pick, answer) if len(order) > 1 else side
    return prices


def _mark(side: Side, pick: Pick, answer: Answer, cost: Number | None = None) -> None:
    if cost is None:
        cost = sum([cost_of(side, move) for move in answer])
    side.values[pick.name] = held(sum([move.value for move in answer]))
    for move in answer:
        side.values[move.key] = 1
    if cost:
        purse = side[pick.spends]
        side.values[pick.spends] = held(max(min(0, purse), purse - cost))


def _pick(fight: Fight, side: Side, pick: Pick, answer: Answer, cost: Number) -> None:
    purse = side[pick.spends]
    _mark(side, pick, answer, cost)
    for move in answer:
        if move.uses:
            side.values[keys.times_used(move.key)] = side[keys.times_used(move.key)] + 1
        if move.wait:
            side.values[keys.round_used(move.key)] = fight.round
    names = [move.name for move in answer]
    text = f"{side.name}'s {pick.name}: {listing(names) or 'none'}"
    if pick.is_yes_or_no:
        text = f"{side.name} says {'yes' if answer else 'no'} to {pick.name}"
    arithmetic = ""
    if cost:
        text += f", for {figure(cost)} {pick.spends}"
        arithmetic = f"{pick.spends} {figure(purse)} − {figure(cost)} = {figure(side[pick.spends])}"
    rule = answer[0].rule if len(answer) == 1 else pick.rule
    fight.tell("pick", f"{text}.", side, rule, arithmetic, Part.ACTION, pick=pick.name, moves=names)

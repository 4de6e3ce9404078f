"""An order is `{"picks": {"stance": "High"}}`: read, checked and written."""

from random import Random
from typing import Any

from rules.core.codec import Json, Value, as_key, load, tidied
from rules.core.formulas import say_condition
from rules.core.formulas.vocabulary import plain
from rules.core.refusals import Objection, Refused
from rules.core.system import Verdict
from rules.core.wording import count, listing
from rules.house.engine.fight import Fight, Side
from rules.house.engine.picks import Answer, Order, answers, having, picks_for, why_closed
from rules.house.game import Move, Pick
from rules.house.state import View


class _Written(Value, frozen=True):
    picks: dict[str, Any] = {}


def field_of(pick: Pick) -> str:
    return f"picks.{as_key(pick.name)}"


def read_order(view: View, order: Json) -> Order:
    fight = Fight(view.state)
    picks = {as_key(pick.name): pick for pick in picks_for(fight, fight.side(view.seat))}
    given = tidied(load(tidied(order), _Written, what="The order").picks)
    if strangers := given.keys() - picks.keys():
        known = listing(pick.name for pick in picks.values()) or "nothing"
        raise Refused(f"You are not asked for “{min(strangers)[:40]}” now, but for {known}.")
    return {pick: _answer(pick, given.get(key, [])) for key, pick in picks.items()}


def write_order(order: Order) -> Json:
    picks = {
        as_key(pick.name): [move.name for move in answer] if pick.count > 1 else answer[0].name
        for pick, answer in order.items()
        if answer
    }
    return {"picks": picks} if picks else {}


def check(view: View, order: Order) -> Verdict:
    side, refusals = Fight(view.state).side(view.seat), []
    for pick, answer in order.items():
        refusals += _objections(side, pick, answer)
        side = having(side, pick, answer)
    return Verdict(refusals)


def default_order(view: View) -> Json:
    """The first open move of each pick that must be answered."""
    fight = Fight(view.state)
    side = fight.side(view.seat)
    order: Order = {}
    for pick in picks_for(fight, side):
        order[pick] = () if pick.is_optional else answers(side, pick)[0]
        side = having(side, pick, order[pick])
    return write_order(order)


def random_order(fight: Fight, side: Side, random: Random, favourite: Move | None = None) -> Order:
    """Any legal order, which has the favourite move whenever that is open."""
    order: Order = {}
    for pick in picks_for(fight, side):
        legal = answers(side, pick)
        order[pick] = random.choice([each for each in legal if favourite in each] or legal)
        side = having(side, pick, order[pick]) if fight.stage.is_linked else side
    return order


def _answer(pick: Pick, written: Any) -> Answer:
    names = {plain(str(each)) for each in (written if isinstance(written, list) else [written])}
    known = {plain(move.name): move for move in pick.moves}
    if strangers := names - known.keys() - {"none"}:
        moves = listing((move.name for move in pick.moves), "or")
        problem = f"“{min(strangers)[:40]}” is no {pick.name}. Pick {moves}."
        raise Refused(problem, field=field_of(pick))
    answer = tuple(move for name, move in known.items() if name in names)
    if len(answer) > pick.count:
        raise Refused(f"Pick only {pick.count} for {pick.name}.", field=field_of(pick))
    return answer


def _objections(side: Side, pick: Pick, answer: Answer) -> list[Objection]:
    legal, field = answers(side, pick), field_of(pick)
    if answer in legal:
        return []
    if pick.only_if and not side.holds(pick.only_if):
        message = f"{pick.name} is asked only if {say_condition(pick.only_if)}."
        return [Objection(message, pick.rule, field)]
    closed = [(move, why) for move in answer if (why := why_closed(side, pick, move))]
    if closed:
        return [Objection(f"{move.name} {why}.", move.rule, field) for move, why in closed]
    if len(answer) < len(legal[0]):
        return [
            Objection(f"Pick {count(len(legal[0]), 'move')} for {pick.name}.", pick.rule, field)
        ]
    return [Objection(f"Together these cost more {pick.spends} than you have.", pick.rule, field)]

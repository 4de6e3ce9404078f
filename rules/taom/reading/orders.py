"""Understands an order, legal or not: spells and names come out in their standard spelling."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.core.codec import Json, as_key, load
from rules.core.referee import MAX_PROSE_LENGTH
from rules.core.refusals import Refused
from rules.core.spelling import plain
from rules.core.wording import listing
from rules.taom import orders
from rules.taom.arena import read_cell
from rules.taom.definitions import Kind
from rules.taom.notation import name_keyword, read_keyword
from rules.taom.orders import (
    Anticipation,
    Focus,
    Order,
    Plan,
    Prediction,
    React,
    Reaction,
    Respond,
    Slot,
)
from rules.taom.reading.fields import about
from rules.taom.reading.names import Names
from rules.taom.views import View

MAX_WORDS_LENGTH = 2_000
MAX_REACTS = 3
MAX_PREDICTIONS = 6

_BLANK = Order()
_CASTS = (Reaction.DEFEND, Reaction.COUNTER, Reaction.COMBO)
_PLANS_WITH_A_SPELL = {Plan.FORTIFY, Plan.FOLLOW_UP, Plan.CAST}
_OPTIONS: dict[Slot, Iterable[str]] = {
    Slot.REACT: Reaction,
    Slot.RESPOND: orders.RESPONSES,
    Slot.ANTICIPATE: ("wait", *Plan),
}


def read_order(view: View, written: Json) -> Order:
    if written == {}:
        return _BLANK
    order = load(_respelled(written), Order, what="The order")
    names = Names(view)
    if len(order.predict) > MAX_PREDICTIONS:
        raise Refused(f"An order holds {MAX_PREDICTIONS} predictions at most.", field="predict")
    dispel = order.dispel and plain(order.dispel)
    return Order(
        order.react if order.react is _BLANK.react else _react(order.react, names, "react"),
        order.respond if order.respond is _BLANK.respond else _respond(order.respond, names),
        _anticipation(order.anticipate, names) if order.anticipate.do else _BLANK.anticipate,
        dispel and (orders.IF_HIT if as_key(dispel) == orders.IF_HIT else names.in_play(dispel)),
        order.adapt and names.in_play(order.adapt),
        tuple(_prediction(p, names, f"predict.{n}") for n, p in enumerate(order.predict)),
        order.think and _words(order.think, "think"),
        order.postpone,
        order.decoy and _decoy(order.decoy),
    )


def _respelled(written: Any) -> Any:
    """Options in any case, and one anticipation or a pair in any of the ways to write them."""
    if not isinstance(written, dict):
        return written
    order = {key: value for key, value in written.items() if value is not None}
    if "react" in order:
        order["react"] = _respelled_react(order["react"], MAX_REACTS)
    if "anticipate" in order:
        order["anticipate"] = respelled_plans(order["anticipate"])
    return order


def _respelled_react(react: Any, room: int) -> Any:
    if not isinstance(react, dict):
        return react
    if not room:
        raise Refused(f"A react holds {MAX_REACTS} options at most.", field="react")
    then = _respelled_react(react.get("then") or None, room - 1)
    return {**react, "do": _term(react.get("do") or "wait"), "then": then}


def respelled_plans(written: Any) -> Any:
    merged: Json = {}
    plans: list[Any] = []
    for part in written if isinstance(written, list) else [written]:
        spelled = part if isinstance(part, dict) else {"do": part}
        merged |= spelled
        do = spelled.get("do") or []
        plans += do if isinstance(do, list | tuple) else [do]
    return {**merged, "do": [_term(each) for each in plans]}


def _term(word: Any) -> Any:
    return as_key(word) if isinstance(word, str) else word


def _react(react: React, names: Names, field: str) -> React:
    then = react.then and _react(react.then, names, f"{field}.then")
    if react.do in _CASTS:
        spell, targets = names.spell(react.spell, react.targets, field, "spell")
        return React(react.do, str(spell), targets=targets, then=then)
    if react.do is Reaction.PREPARE:
        with about(f"{field}.keyword"):
            if not react.keyword.strip():
                raise Refused("Name the keyword to prepare.", rule="T5")
            return React(
                react.do, keyword=name_keyword(react.keyword, names.library).name, then=then
            )
    if react.do is Reaction.ITEM:
        item = names.belonging(react.item, f"{field}.item")
        return React(react.do, item=item, targets=names.aim(react.targets, field), then=then)
    targets = names.aim(react.targets, field) if react.do is Reaction.DISPEL else ()
    return React(react.do, targets=targets, then=then)


def _respond(respond: Respond, names: Names) -> Respond:
    changes: dict[str, Any] = {"targets": ()}
    if respond.defend:
        changes["defend"] = str(names.spell(respond.defend, (), "respond", "defend")[0])
    if respond.cast:
        aimed = respond.targets, names.view.secrets.anticipation.targets
        spell, changes["targets"] = names.spell(respond.cast, aimed[0], "respond", "cast", aimed[1])
        if spell.defence and not respond.defend and names.signature(spell.name):
            changes |= {"cast": "", "defend": str(spell)}
        else:
            changes["cast"] = str(spell)
    elif respond.strike:
        changes["targets"] = names.aim(respond.targets, "respond")
    if respond.dispel:
        named = [respond.dispel_target] if respond.dispel_target else []
        changes["dispel_target"] = next(iter(names.aim(named, "respond")), "")
    if respond.focus:
        with about("respond.focus.keyword"):
            keyword = str(read_keyword(respond.focus.keyword[:100], names.library))
        changes["focus"] = Focus(names.in_play(respond.focus.spell), keyword)
    return replace(
        respond,
        **changes,
        move=respond.move and _move(respond.move),
        talk=respond.talk and _words(respond.talk, "respond.talk"),
        strike=respond.strike and names.belonging(respond.strike, "respond.strike"),
        draw=respond.draw and names.belonging(respond.draw, "respond.draw"),
        reflect=respond.reflect and names.in_play(respond.reflect),
    )


def _move(written: str) -> str:
    if (word := written.strip().lower()) in (orders.CLOSER, orders.AWAY):
        return word
    if cell := read_cell(written):
        return cell
    raise Refused("Move closer, away, or to a cell from A1 to J10.", field="respond.move")


def _anticipation(written: Anticipation, names: Names) -> Anticipation:
    plans = tuple(each for each in Plan if each in written.do)
    anticipation = Anticipation(plans)
    if not _PLANS_WITH_A_SPELL.isdisjoint(plans):
        spell, targets = names.spell(written.spell, written.targets, "anticipate", "spell")
        anticipation = Anticipation(plans, str(spell), targets)
    if Plan.SPITE in plans:
        name = written.buff or names.library.of_kind(Kind.SPITE)[0].name
        buff = names.library.require(Kind.SPITE, name, field="anticipate.buff")
        anticipation = replace(anticipation, buff=buff.name)
    return anticipation


def _prediction(written: Prediction, names: Names, field: str) -> Prediction:
    option = as_key(written.option)
    if option not in list(_OPTIONS[written.slot]):
        known = listing(_OPTIONS[written.slot], "or")
        raise Refused(f"Predict one of: {known}.", field=f"{field}.option")
    if len(written.keywords) > MAX_PREDICTIONS or not 0 <= written.cost <= 999:
        raise Refused("No spell has that cost or that many keywords.", field=f"{field}.cost")
    with about(f"{field}.keywords"):
        keywords = {name_keyword(each, names.library).name for each in written.keywords}
    seats = names.aim([written.seat] if written.seat else [], field)
    target = names.fighter(written.target, f"{field}.target") if written.target else names.me.name
    return replace(
        written,
        option=option,
        seat=seats[0] if seats else "",
        keywords=tuple(sorted(keywords)),
        target=target,
    )


def _decoy(written: str) -> str:
    if len(written) > MAX_PROSE_LENGTH:
        raise Refused(f"Keep this to {MAX_PROSE_LENGTH:,} characters.", field="decoy")
    return written.strip()


def _words(written: str, field: str) -> str:
    if len(written) > MAX_WORDS_LENGTH:
        raise Refused(f"Keep this to {MAX_WORDS_LENGTH:,} characters.", field=field)
    return " ".join(written.split())

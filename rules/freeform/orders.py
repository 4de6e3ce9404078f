"""What goes with a post: rolls, changed gauges, and perhaps an offer to end the duel."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from rules.core.codec import Json, Value, as_key, load, tidied
from rules.core.formulas import parse
from rules.core.refusals import Objection, Refused
from rules.core.spelling import find, plain, suggest
from rules.core.wording import count
from rules.freeform.lines import MAX_GAUGE
from rules.freeform.state import View
from rules.freeform.terms import Judging

MAX_ROLLS = 3
MAX_NOTE_LENGTH = 120

_Note = Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)]
_TAG = re.compile(
    r"\[/?(?:[bius]|strike|colou?r|spoiler|hider|quote|cent(?:er|re)|align|hr|url|img|size|font"
    r"|indent|justify)(?:=[^\[\]\n]*)?]",
    re.I,
)


class Ending(StrEnum):
    """All but yielding are offers, which need the other's answering one."""

    NONE = ""
    YIELD = "yield"
    WIN = "win"
    DRAW = "draw"
    JUDGES = "judges"


class AttachedRoll(Value, frozen=True):
    dice: str = ""
    purpose: _Note = field(default="", name="for")


class Order(Value, frozen=True):
    """`gauges` holds the new value of each that changes, and `why` the reason."""

    rolls: Annotated[tuple[AttachedRoll, ...], Meta(max_length=MAX_ROLLS)] = ()
    gauges: dict[str, Annotated[int, Meta(ge=-MAX_GAUGE, le=MAX_GAUGE)]] = {}
    why: _Note = ""
    ending: Ending = Ending.NONE
    passes: bool = field(default=False, name="pass")


def read_order(view: View, written: Json) -> Order:
    given = tidied(written)
    if isinstance(given.get("ending"), str):
        given["ending"] = as_key(given["ending"])
    if isinstance(given.get("rolls"), list):
        given["rolls"] = [{"dice": r} if isinstance(r, str) else tidied(r) for r in given["rolls"]]
    order = load(given, Order, what="The order")
    return replace(
        order,
        rolls=tuple(_read_roll(index, each) for index, each in enumerate(order.rolls)),
        gauges={_gauge_called(view, name): value for name, value in order.gauges.items()},
        why=plain(order.why),
    )


def check(view: View, order: Order) -> Iterator[Objection]:
    for index, gauge in enumerate(view.own.gauges):
        if not 0 <= order.gauges.get(gauge.name, 0) <= gauge.most:
            problem = f"{gauge.name} goes from 0 to {gauge.most}. Give its new value."
            yield Objection(problem, "F4", f"gauge_{index}")
    if order.ending is Ending.JUDGES and view.table.terms.judging is Judging.NONE:
        yield Objection("This duel has no judges.", field="ending")


def check_prose(view: View, order: Order, prose: str) -> Iterator[Objection]:
    terms, words = view.table.terms, word_count(prose)
    has = f"This post has {count(words, 'word')}"
    if order.passes:
        if prose.strip():
            yield Objection("You have written a post, so you are not passing.", field="pass")
    elif 0 < terms.max_words < words:
        yield Objection(f"{has}, and the limit is {terms.max_words}.", "F3", "prose")
    elif order.ending is Ending.YIELD or agreed_ending(view, order) is not None:
        return  # giving way needs no speech
    elif not prose.strip():
        yield Objection("Write your post, or choose to pass.", "F3", "prose")
    elif words < terms.min_words:
        yield Objection(f"{has}, and needs at least {terms.min_words}.", "F3", "prose")


def agreed_ending(view: View, order: Order) -> Ending | None:
    """The opponent's standing offer, if this order takes it up."""
    offer = Ending(view.table.foe(view.own.name).proposal)
    answer = {Ending.WIN: Ending.YIELD}.get(offer, offer)
    return offer if offer and order.ending is answer else None


def word_count(prose: str) -> int:
    """As the editor counts while one types: tags and lone marks are not words."""
    return sum(any(map(str.isalnum, word)) for word in _TAG.sub("", prose).split())


def _read_roll(index: int, roll: AttachedRoll) -> AttachedRoll:
    place = f"rolls.{index}.dice"
    if not roll.dice:
        raise Refused("Say which dice to roll, such as 1d20+3.", field=place)
    try:
        formula = parse(roll.dice)
    except Refused as refused:
        raise Refused(str(refused), field=place) from None
    if not formula.pools:
        problem = f"“{plain(roll.dice)}” throws no dice. Write it like d100, or /roll 1-100."
        raise Refused(problem, field=place)
    return AttachedRoll(plain(roll.dice), plain(roll.purpose))


def _gauge_called(view: View, name: str) -> str:
    names = [gauge.name for gauge in view.own.gauges]
    if found := find(name, names):
        return found
    raise Refused(f"{view.seat} keeps no “{name[:60]}”.{suggest(name, names)}", field="gauges")

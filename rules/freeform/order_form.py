"""The form beside a post, and the order said back before it is sealed."""

from collections.abc import Iterator

from rules.core.boards import Fact
from rules.core.codec import Json, dump
from rules.core.forms import Choice, Field, Form, Kind, Section, When
from rules.core.formulas import parse, say
from rules.freeform.orders import MAX_ROLLS, Ending, Order, agreed_ending, read_order
from rules.freeform.state import View
from rules.freeform.terms import Judging
from rules.freeform.wording import offer_in_words, word_limits


def order_form(view: View) -> Form:
    offer = view.table.foe(view.own.name)
    hint = offer_in_words(offer) if offer.proposal else "An offer stands until your next post."
    ending = Field(
        "ending", "With this post", Kind.MENU, choices=_endings(view), initial=view.own.proposal
    )
    passes = Field("pass", "Pass, and give up this post", Kind.FLAG)
    thrown = "They are thrown once the post is sealed, and never again."
    sections = (
        Section("Your gauges", tuple(_gauge_fields(view)), "Fill in only those that change."),
        Section("Attach a roll", tuple(_roll_fields()), thrown, folded=True),
        Section(
            "End the duel, or pass",
            (ending, passes),
            hint,
            folded=not (offer.proposal or view.own.proposal),
        ),
    )
    return Form(tuple(each for each in sections if each.fields))


def from_form(view: View, filled: Json) -> Json:
    fields = {f"gauge_{index}": gauge.name for index, gauge in enumerate(view.own.gauges)}
    gauges = {name: filled[field] for field, name in fields.items() if field in filled}
    rest = {name: value for name, value in filled.items() if name not in fields}
    return rest | ({"gauges": gauges} if gauges else {})


def to_form(view: View, written: Json) -> Json:
    order = read_order(view, written)
    filled: Json = {"ending": "", **dump(order)}
    filled.pop("gauges", None)
    for index, gauge in enumerate(view.own.gauges):
        if gauge.name in order.gauges:
            filled[f"gauge_{index}"] = order.gauges[gauge.name]
    return filled


def preview(view: View, order: Order) -> Iterator[Fact]:
    own = view.own
    for each in order.rolls:
        yield Fact(each.purpose or "Roll", say(parse(each.dice)), "F5")
    for gauge in own.gauges:
        if (value := order.gauges.get(gauge.name, gauge.value)) != gauge.value:
            yield Fact(gauge.name, f"{gauge.value} → {value}", "F4")
    if limits := word_limits(view.table.terms):
        yield Fact("Words", limits, "F3")
    of = "" if own.allowed is None else f" of {own.allowed}"
    yield Fact("Post", f"{own.written + 1}{of}" + (", passed" if order.passes else ""))
    if order.ending is Ending.YIELD:
        yield Fact("Ending", "you lose the duel", "F6")
    elif order.ending:
        yield Fact("Ending", "agreed" if agreed_ending(view, order) else "offered", "F7")


def _endings(view: View) -> tuple[Choice, ...]:
    foe = view.table.foe(view.own.name).name
    endings = {
        Ending.NONE: "Fight on",
        Ending.YIELD: f"Yield: {foe} wins",
        Ending.WIN: f"Ask {foe} to yield",
        Ending.DRAW: "Offer or accept a draw",
    }
    if view.table.terms.judging is not Judging.NONE:
        endings[Ending.JUDGES] = "Offer or agree to be judged now"
    return tuple(Choice(str(value), label) for value, label in endings.items())


def _gauge_fields(view: View) -> Iterator[Field]:
    for index, gauge in enumerate(view.own.gauges):
        label = f"{gauge.name}, now {gauge.value} of {gauge.most}"
        yield Field(f"gauge_{index}", label, Kind.INTEGER, placeholder="New value", narrow=True)
    if view.own.gauges:
        yield Field("why", "Why they change")


def _roll_fields() -> Iterator[Field]:
    for index in range(MAX_ROLLS):
        when = When(f"rolls.{index - 1}.dice") if index else None
        label = "More dice" if index else "Dice"
        yield Field(f"rolls.{index}.dice", label, placeholder="1d20+3", when=when, narrow=True)
        yield Field(f"rolls.{index}.for", "What for", when=when, narrow=True)

"""Starting a freeform duel, and playing its posts."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.events import Event, Part
from rules.core.formulas import figure, parse, roll
from rules.core.setup import Entrant, Setup
from rules.core.spelling import key
from rules.core.system import Advance, Outcome
from rules.core.wording import count
from rules.freeform.lines import read_gauges
from rules.freeform.orders import Ending, Order
from rules.freeform.sheets import read_sheet
from rules.freeform.state import Duelist, State, Table
from rules.freeform.terms import Opener, Posting, Terms, read_terms
from rules.freeform.wording import judging_in_words, offer_in_words, posting_in_words


def start(setup: Setup, dice: Dice) -> Advance[State]:
    terms, names = read_terms(setup.options), [each.name for each in setup.seats]
    turn, opening = names[terms.opener is Opener.SECOND_SEAT], posting_in_words(terms)
    if terms.posting is Posting.ALTERNATING and terms.opener is Opener.COIN:
        turn = dice.choose("", "opener", names)
        opening += f" A coin gives {turn} the first."
    table = Table(terms, tuple(_duelist(each, terms) for each in setup.seats), turn)
    events = [
        Event("terms", opening, rule="F1"),
        Event("terms", " ".join(judging_in_words(table)), rule="F8"),
    ]
    return Advance(State(table, coin=dice.choose("", "tie", names, secret=True)), events)


def advance(state: State, orders: Mapping[str, Order], dice: Dice) -> Advance[State]:
    table, events = state.table, list[Event]()
    for seat, order in orders.items():
        before = table.duelist(seat)
        after = _after_post(before, order)
        events += [*_rolls(seat, order, dice), *_deeds(before, after, order)]
        table = replace(table.with_duelist(after), turn=table.foe(seat).name)
    table = _ended(replace(table, steps=table.steps + 1), orders)
    return Advance(replace(state, table=table), [*events, what_comes_next(table)])


def what_comes_next(table: Table) -> Event:
    if table.outcome:
        return Event("ending", table.outcome.reason)
    if table.is_with_judges:
        return Event(
            "to_judges", "The writing is done, and the duel awaits its verdict.", rule="F8"
        )
    first, *others = map(table.duelist, table.asked)
    left = "" if first.allowed is None else count(first.allowed - first.written, "post")
    who = "Both write" if others else f"{first.name} writes"
    return Event("next", f"{who} next{f', with {left} left' if left else ''}.", rule="F2")


def purpose_of_roll(index: int) -> str:
    return f"roll_{index + 1}"


def _duelist(entrant: Entrant, terms: Terms) -> Duelist:
    """Where the sheet and the terms name the same gauge, the terms hold."""
    sheet, shared = read_sheet(entrant.sheet), read_gauges(terms.gauges)
    taken = {key(each.name) for each in shared}
    own = (each for each in read_gauges(sheet.gauges) if key(each.name) not in taken)
    return Duelist(entrant.name, terms.posts or None, style=sheet.style, gauges=(*shared, *own))


def _after_post(duelist: Duelist, order: Order) -> Duelist:
    gauges = (replace(g, value=order.gauges.get(g.name, g.value)) for g in duelist.gauges)
    yields = order.ending is Ending.YIELD
    return replace(
        duelist,
        written=duelist.written + 1,
        gauges=tuple(gauges),
        proposal="" if yields else str(order.ending),
        out="Yielded" if yields else "",
    )


def _rolls(seat: str, order: Order, dice: Dice) -> Iterator[Event]:
    for index, each in enumerate(order.rolls):
        thrown = roll(parse(each.dice), dice, seat, purpose_of_roll(index))
        purpose, total = f" for “{each.purpose}”" if each.purpose else "", figure(thrown.total)
        text = f"{seat} rolls {each.dice}{purpose}: {total}."
        numbers = {"dice": thrown.dice, "total": total}
        yield Event("roll", text, Part.ACTION, seat, "F5", thrown.arithmetic, numbers=numbers)


def _deeds(before: Duelist, after: Duelist, order: Order) -> Iterator[Event]:
    seat, why = after.name, f" ({order.why})" if order.why else ""
    if order.passes:
        yield Event("pass", f"{seat} passes.", Part.ACTION, seat, "F2")
    for old, new in zip(before.gauges, after.gauges, strict=True):
        if old != new:
            text = f"{seat} changes {new.name} from {old.value} to {new.value}{why}."
            numbers = {"gauge": new.name, "before": old.value, "after": new.value}
            yield Event("gauge", text, Part.ACTION, seat, "F4", numbers=numbers)
    if after.out:
        yield Event("yield", f"{seat} yields.", Part.ACTION, seat, "F6")
    elif after.proposal:
        yield Event("offer", offer_in_words(after), Part.ACTION, seat, "F7")
    elif before.proposal:
        yield Event("offer", f"{seat} withdraws the offer.", Part.ACTION, seat, "F7")


def _ended(table: Table, orders: Mapping[str, Order]) -> Table:
    if yielded := [seat for seat, order in orders.items() if order.ending is Ending.YIELD]:
        if len(yielded) > 1:
            return replace(table, decided=Outcome((), "Both yield at once."))
        winner = table.foe(yielded[0])
        is_agreed = winner.proposal == Ending.WIN
        reason = f"Both agree that {winner.name} has won." if is_agreed else f"{yielded[0]} yields."
        return replace(table, decided=Outcome((winner.name,), reason))
    offers = {each.proposal for each in table.duelists}
    if offers == {Ending.DRAW}:
        return replace(table, decided=Outcome((), "A draw by agreement."))
    return table.with_posts_left(0) if offers == {Ending.JUDGES} else table

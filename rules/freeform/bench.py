"""What a storyteller can change in a freeform duel."""

from msgspec.structs import replace

from rules.core.codec import as_key
from rules.core.events import Event
from rules.core.forms import Choice, Form
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend
from rules.core.system import Advance, Amendment, Bench, Outcome
from rules.core.wording import count
from rules.freeform.lines import MAX_GAUGE
from rules.freeform.orders import MAX_ROLLS
from rules.freeform.posting import purpose_of_roll, what_comes_next
from rules.freeform.state import Duelist, State, Table
from rules.freeform.terms import MAX_POSTS

_POSTS = Choice("posts_left", "Posts left")
_CLOSE = Amendment("close", "End the writing now", Form(()), is_for_one_seat=False)


def bench(table: Table) -> Bench:
    gauges = {as_key(gauge.name): gauge.name for each in table.duelists for gauge in each.gauges}
    return Bench(
        numbers=(*(Choice(*gauge) for gauge in gauges.items()), _POSTS),
        amendments=(_CLOSE,) if table.asked else (),
        rolls=tuple(Choice(purpose_of_roll(n), f"Roll {n + 1}") for n in range(MAX_ROLLS)),
    )


def amend(state: State, ruling: Adjust | Amend) -> Advance[State]:
    if isinstance(ruling, Amend):
        if ruling.change != _CLOSE.change or not state.table.asked:
            problem = "The one change in this game is “close”, while posts are being written."
            raise Refused(problem, field="change")
        table = state.table.with_posts_left(0)
        return Advance(replace(state, table=table), [what_comes_next(table)])
    if ruling.amount.denominator != 1:
        raise Refused("This game has only whole numbers.", field="amount")
    before, amount = state.table.duelist(ruling.seat), int(ruling.amount)
    if ruling.number != _POSTS.value:
        after, text = _with_gauge(before, ruling.number, amount)
    elif state.table.decided:
        raise Refused("The duel is over. Undo its ending to play on.")
    else:
        after, text = _with_posts(before, amount)
    table = state.table.with_duelist(after)
    return Advance(replace(state, table=table), [Event("change", text, seat=ruling.seat)])


def retire(state: State, seat: str) -> Advance[State]:
    table = state.table.with_duelist(replace(state.table.duelist(seat), out="Withdrew"))
    outcome = Outcome((table.foe(seat).name,), f"{seat} withdraws.")
    return Advance(replace(state, table=replace(table, decided=outcome)))


def _with_posts(duelist: Duelist, amount: int) -> tuple[Duelist, str]:
    if duelist.allowed is None:
        raise Refused("This duel has no limit on posts.", field="number")
    left = min(max(duelist.allowed - duelist.written + amount, 0), MAX_POSTS)
    text = f"{duelist.name} has {count(left, 'post')} left."
    return replace(duelist, allowed=duelist.written + left), text


def _with_gauge(duelist: Duelist, number: str, amount: int) -> tuple[Duelist, str]:
    old = next((each for each in duelist.gauges if as_key(each.name) == number), None)
    if old is None:
        raise Refused(f"{duelist.name} keeps no such gauge.", field="number")
    value = min(max(old.value + amount, 0), MAX_GAUGE)
    new = replace(old, value=value, most=max(old.most, value))
    gauges = tuple(new if each is old else each for each in duelist.gauges)
    text = f"{duelist.name}'s {old.name} goes from {old.value} to {value}."
    return replace(duelist, gauges=gauges), text

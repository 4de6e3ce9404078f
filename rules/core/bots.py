"""Bots for any system that has a coach. A bot is given one seat's view and nothing else."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from math import ceil, log2
from random import Random
from typing import Any

from rules.core.codec import Json
from rules.core.dice import Dice
from rules.core.parts import Coach
from rules.core.refusals import Refused
from rules.core.rulings import Waivers
from rules.core.system import AnySystem

# A result counts for a little less with each step, so a bot hurries a win and delays a loss.
_DISCOUNT = 0.98
# How often a simulated player does the obvious thing rather than any sensible one.
_OBVIOUS = 0.5


class Level(StrEnum):
    EASY = "easy"  # any sensible order
    HARD = "hard"  # the sensible order that fares best in simulation


def choose_order(
    system: AnySystem,
    view: Any,
    seat: str,
    level: Level | str,
    random: Random,
    *,
    effort: float = 1.0,
    should_stop: Callable[[], bool] = lambda: False,
) -> Json:
    """A legal order for the seat. `effort` scales the coach's budget of simulated steps.

    A caller with a clock can end the search early through `should_stop`, and gets the best order
    found so far.
    """
    coach = system.coach
    sensible = coach.sensible_orders(view, random) if coach else ()
    orders = [order for order in sensible if _is_legal(system, view, order)]
    if coach is None or not orders:
        return system.default_order(view)
    if Level(level) == Level.EASY:
        return random.choice(orders)
    budget = int(coach.budget * effort)
    return _LookAhead(system, coach, view, seat, budget, should_stop).best(orders, random)


def _is_legal(system: AnySystem, view: Any, order: Json) -> bool:
    try:
        return not system.check(view, system.read_order(view, order)).refusals
    except Refused:
        return False


class _Stopped(Exception):
    """The budget ran out in the middle of a future, or the caller said to stop."""


@dataclass(slots=True)
class _LookAhead:
    """A search among one seat's orders. Its work is counted in plain steps: see `Coach.work`."""

    system: AnySystem
    coach: Coach[Any, Any]
    view: Any
    seat: str
    budget: int
    should_stop: Callable[[], bool]
    spent: float = 0.0
    futures: int = 0  # played so far

    def best(self, orders: Sequence[Json], random: Random) -> Json:
        """The order that does best within the budget.

        Successive halving: try every order, drop the worse half, and try the rest more often.
        If the budget is too small to try them all, only the most obvious are tried.
        """
        scores = dict.fromkeys(range(min(len(orders), max(1, self._futures_left()))), 0.0)
        with suppress(_Stopped):
            while 1 < len(scores) <= self._futures_left():
                heats_left = ceil(log2(len(scores)))
                for _ in range(max(1, self._futures_left() // heats_left // len(scores))):
                    # Every order meets the same luck, so that the difference is its own doing.
                    luck = str(random.getrandbits(64))
                    # A pass that is cut short counts for nothing, or it would favour some.
                    scores = {
                        i: sum_ + self._play_out(orders[i], luck) for i, sum_ in scores.items()
                    }
                ranked = sorted(scores, key=scores.__getitem__, reverse=True)
                scores = {index: scores[index] for index in ranked[: ceil(len(ranked) / 2)]}
        return orders[max(scores, key=scores.__getitem__)]

    def _futures_left(self) -> int:
        """How many more futures the budget allows, if they cost what those so far have."""
        if self.futures:
            each = self.spent / self.futures
        else:
            state = self.coach.imagine(self.view, Random(0))
            each = self.coach.horizon * max(1.0, self.coach.work(state, events=0, dice=0))
        return int((self.budget - self.spent) // each)

    def _play_out(self, order: Json, luck: str) -> float:
        least = self.spent + self.coach.horizon  # so that short or light futures buy no more
        score = self._score(order, luck)
        self.spent, self.futures = max(least, self.spent), self.futures + 1
        return score

    def _score(self, order: Json, luck: str) -> float:
        system, random = self.system, Random(luck)
        state = self.coach.imagine(self.view, random)
        for step in range(self.coach.horizon):
            orders, dice = {}, Dice(luck, step)
            for seat in system.asked(state):
                if self.spent >= self.budget or self.should_stop():
                    raise _Stopped
                view = system.view(state, seat)
                is_on_trial = step == 0 and seat == self.seat
                written = order if is_on_trial else self._guess(view, random)
                orders[seat] = system.read_order(view, written)
            after = system.advance(state, orders, dice, Waivers())
            self.spent += self.coach.work(state, events=len(after.events), dice=len(dice.rolls))
            state = after.state
            if outcome := system.outcome(state):
                result = 1 if self.seat in outcome.winners else -1 if outcome.winners else 0
                return result * _DISCOUNT**step
        return self.coach.prospects(state, self.seat) * _DISCOUNT**self.coach.horizon

    def _guess(self, view: Any, random: Random) -> Json:
        is_obvious, pick = random.random() < _OBVIOUS, random.random()
        orders = self.coach.sensible_orders(view, random) or [self.system.default_order(view)]
        return orders[0 if is_obvious else int(pick * len(orders))]

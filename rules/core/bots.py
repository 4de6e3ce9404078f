"""Bots for any system that has a coach. A bot is given one seat's view and nothing else."""

from collections.abc import Sequence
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
) -> Json:
    """A legal order for the seat. `effort` scales the coach's budget of simulated steps."""
    coach = system.coach
    sensible = coach.sensible_orders(view, random) if coach else ()
    orders = [order for order in sensible if _is_legal(system, view, order)]
    if coach is None or not orders:
        return system.default_order(view)
    if Level(level) == Level.EASY:
        return random.choice(orders)
    return _LookAhead(system, coach, view, seat).best(orders, int(coach.budget * effort), random)


def _is_legal(system: AnySystem, view: Any, order: Json) -> bool:
    try:
        return not system.check(view, system.read_order(view, order)).refusals
    except Refused:
        return False


@dataclass(frozen=True, slots=True)
class _LookAhead:
    system: AnySystem
    coach: Coach[Any, Any]
    view: Any
    seat: str

    def best(self, orders: Sequence[Json], steps: int, random: Random) -> Json:
        """The order that does best in `steps` simulated steps.

        Successive halving: try every order, drop the worse half, and try the rest more often.
        """
        futures = steps // self.coach.horizon
        scores = dict.fromkeys(range(min(len(orders), max(1, futures))), 0.0)
        while len(scores) > 1 and futures >= len(scores):
            heats_left = ceil(log2(len(scores)))
            for _ in range(max(1, futures // heats_left // len(scores))):
                # Every order meets the same luck, so that the difference is its own doing.
                luck = str(random.getrandbits(64))
                for index in scores:
                    scores[index] += self._play_out(orders[index], luck)
                futures -= len(scores)
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)
            scores = {index: scores[index] for index in ranked[: ceil(len(ranked) / 2)]}
        return orders[next(iter(scores))]

    def _play_out(self, order: Json, luck: str) -> float:
        system, random = self.system, Random(luck)
        state = self.coach.imagine(self.view, random)
        for step in range(self.coach.horizon):
            orders = {}
            for seat in system.asked(state):
                view = system.view(state, seat)
                is_on_trial = step == 0 and seat == self.seat
                written = order if is_on_trial else self._guess(view, random)
                orders[seat] = system.read_order(view, written)
            state = system.advance(state, orders, Dice(luck, step), Waivers()).state
            if outcome := system.outcome(state):
                result = 1 if self.seat in outcome.winners else -1 if outcome.winners else 0
                return result * _DISCOUNT**step
        return self.coach.prospects(state, self.seat) * _DISCOUNT**self.coach.horizon

    def _guess(self, view: Any, random: Random) -> Json:
        is_obvious, pick = random.random() < _OBVIOUS, random.random()
        orders = self.coach.sensible_orders(view, random) or [self.system.default_order(view)]
        return orders[0 if is_obvious else int(pick * len(orders))]

"""Bots play many seeded duels between two entrants, to show how evenly they are matched."""

from collections.abc import Callable, Iterator, Mapping
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any

from msgspec.structs import replace

from rules.core.bots import Level, choose_order
from rules.core.codec import Json, Value
from rules.core.referee import Referee
from rules.core.setup import Setup
from rules.core.system import AnySystem, Outcome

MAX_TRIAL_STEPS = 200
MOST_STEPS = MAX_TRIAL_STEPS  # its name in release 1.0, which programs may import
CONFIDENCE = 0.95
# Hundreds of duels cannot wait for a bot's full thought at every step.
TRIAL_EFFORT = 0.1

Player = Callable[[Any, str, Random], Json]  # given a view and its seat


class Rate(Value, frozen=True):
    """A share of the duels, and the range that the true share lies in with 95% confidence."""

    share: float
    low: float
    high: float


class Score(Value, frozen=True):
    """The duels of a trial so far. One that outlasts `MAX_TRIAL_STEPS` is unfinished."""

    wins: dict[str, int]
    draws: int = 0
    unfinished: int = 0
    played: int = 0

    def rate(self, seat: str) -> Rate:
        return wilson(self.wins[seat], self.played)

    @property
    def stronger(self) -> str | None:
        """The seat, if any, that has won more of the decided duels than luck would explain."""
        leader = max(self.wins, key=self.wins.__getitem__)
        return leader if wilson(self.wins[leader], sum(self.wins.values())).low > 0.5 else None

    def counting(self, outcome: Outcome | None) -> "Score":
        winners = outcome.winners if outcome else ()
        return Score(
            wins={seat: wins + (seat in winners) for seat, wins in self.wins.items()},
            draws=self.draws + (outcome is not None and not winners),
            unfinished=self.unfinished + (outcome is None),
            played=self.played + 1,
        )


def wilson(wins: int, played: int) -> Rate:
    """Wilson's score interval, which stays honest for few duels and for rates near 0 or 1."""
    if not played:
        return Rate(0.0, 0.0, 1.0)
    share, z = wins / played, NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (wins + z**2 / 2) / (played + z**2)
    margin = z * sqrt(played * share * (1 - share) + z**2 / 4) / (played + z**2)
    return Rate(share, max(0.0, centre - margin), min(1.0, centre + margin))


def bot(
    system: AnySystem,
    level: Level | str,
    *,
    effort: float = TRIAL_EFFORT,
    should_stop: Callable[[], bool] = lambda: False,
) -> Player:
    return lambda view, seat, random: choose_order(
        system, view, seat, level, random, effort=effort, should_stop=should_stop
    )


def run_trial(
    system: AnySystem,
    setup: Setup,
    *,
    duels: int,
    seed: str,
    players: Mapping[str, Player] | None = None,
    resume: Score | None = None,
) -> Iterator[Score]:
    """The score after each duel. A duel depends only on the seed and its number.

    So a trial that stops can `resume` from its last score. Seats change places every other
    duel. Without `players`, a look-ahead bot plays each seat.
    """
    players = players or {seat.name: bot(system, Level.HARD) for seat in setup.seats}
    score = resume or Score({seat.name: 0 for seat in setup.seats})
    for number in range(score.played, duels):
        seated = replace(setup, seats=setup.seats[::-1]) if number % 2 else setup
        score = score.counting(play_duel(system, seated, players, seed=f"{seed} {number}"))
        yield score


def play_duel(
    system: AnySystem, setup: Setup, players: Mapping[str, Player], *, seed: str
) -> Outcome | None:
    referee, random = Referee(system, seed), Random(seed)
    position = referee.start(setup).position
    for number in range(1, MAX_TRIAL_STEPS + 1):
        if not (asked := referee.asked(position)):
            break
        views = {seat: system.view(position.state, seat) for seat in asked}
        orders = {seat: players[seat](view, seat, random) for seat, view in views.items()}
        position = referee.step(position, orders, number).position
    return referee.outcome(position)

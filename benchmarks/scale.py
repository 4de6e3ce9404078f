"""How much each benchmark does, and beside what."""

from dataclasses import dataclass

from benchmarks.checkouts import Checkout


@dataclass(frozen=True)
class Scale:
    against: Checkout | None = None
    engine_rounds: int = 2_000
    bot_duels: int = 40
    entrants: int = 256
    samples: int = 100
    page_views: int = 100
    typed_rounds: int = 5
    pauses: int = 20  # in typing one post
    seconds_idle: int = 5
    seconds_between_visits: int = 65  # longer than release 1.0 lets a browser keep a file
    sustained_rounds: int = 10  # in each duel and pass
    long_duel_rounds: int = 200
    melee_rounds: int = 30
    disturbed_rounds: int = 11
    late_round: int = 100
    stored_duels: int = 100_000
    live_duels: int = 500
    rounds_a_second: int = 15
    seconds_of_load: int = 20
    audiences: tuple[tuple[int, float], ...] = ((1_000, 0.4), (5_000, 2))  # with their targets


QUICK = Scale(bot_duels=10, audiences=Scale.audiences[:1])

TINY = Scale(
    engine_rounds=40,
    bot_duels=2,
    entrants=8,
    samples=5,
    page_views=10,
    typed_rounds=1,
    pauses=2,
    seconds_idle=1,
    seconds_between_visits=0,
    sustained_rounds=1,
    long_duel_rounds=2,
    melee_rounds=1,
    disturbed_rounds=2,
    late_round=2,
    stored_duels=100,
    live_duels=3,
    rounds_a_second=3,
    seconds_of_load=1,
    audiences=((20, 0.4),),
)

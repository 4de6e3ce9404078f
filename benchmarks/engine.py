"""TAoM and house rounds in the rules alone: no database and no server."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, cycle, islice
from random import Random
from typing import Any

from benchmarks.figures import Figure, at_most
from benchmarks.scale import Scale
from rules.core.dice import Dice
from rules.core.referee import Position, Referee
from rules.core.registry import find_system
from rules.core.setup import Entrant, Setup

REPEATS = 5
SEED = "benchmark"


@dataclass(frozen=True)
class Round:
    position: Position
    number: int
    orders: dict[str, Any]
    accepted: dict[str, Any]


def figures(scale: Scale) -> Iterator[Figure]:
    rounds = scale.engine_rounds
    taom, house = Referee(find_system("taom"), SEED), Referee(find_system("house"), SEED)
    rate = taom_rounds_a_second(rounds)
    yield Figure("Two-player TAoM rounds", f"{rate:,.0f} a second", "3,500 a second", rate >= 3500)
    share = seconds_each(advance, house, rounds) * rate
    yield at_most("A house round (Three Stances), beside a TAoM round", share, 1, "times")
    rate = 1 / seconds_each(check_and_advance, taom, rounds)
    yield Figure("The same, reading and checking both orders too", f"{rate:,.0f} a second")
    melee = seconds_each(advance, taom, rounds // 40, fighters=20)
    yield at_most("A 20-fighter round", melee * 1000, 20, "ms")


def taom_rounds_a_second(rounds: int) -> float:
    """Two-player rounds. It also runs on release 1.0's `rules`, so it uses nothing newer."""
    return 1 / seconds_each(advance, Referee(find_system("taom"), SEED), rounds)


def advance(referee: Referee, each: Round) -> None:
    dice = Dice(referee.seed, each.number)
    referee.system.advance(each.position.state, each.accepted, dice, each.position.waivers)


def check_and_advance(referee: Referee, each: Round) -> None:
    referee.step(each.position, each.orders, each.number)


def seconds_each(
    play: Callable[[Referee, Round], None], referee: Referee, rounds: int, *, fighters: int = 2
) -> float:
    """The processor time of one random round, in the median of several passes over them all."""
    played, times = list(islice(random_rounds(referee, fighters=fighters), rounds)), []
    for _ in range(REPEATS):
        began = time.process_time()
        for each in played:
            play(referee, each)
        times.append(time.process_time() - began)
    return statistics.median(times) / len(played)


def random_rounds(referee: Referee, *, fighters: int) -> Iterator[Round]:
    """Duels of random legal orders. One ends here when its first fighter is out."""
    game, random = referee.system, Random(0)
    assert game.coach
    sheets = cycle(entrant.sheet for entrant in game.coach.ready_made)
    seats = tuple(Entrant(f"Fighter {number}", next(sheets)) for number in range(fighters))
    while True:
        position = referee.start(Setup(seats, options=game.read_options({}))).position
        for number in count(1):
            if len(asked := referee.asked(position)) < fighters:
                break
            views = {seat: game.view(position.state, seat) for seat in asked}
            orders = {seat: game.coach.random_order(views[seat], random) for seat in asked}
            accepted = {seat: referee.accept(position, seat, orders[seat]) for seat in asked}
            yield Round(position, number, orders, accepted)
            position = referee.step(position, orders, number).position

"""TAoM and house rounds in the rules alone: no database and no server."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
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


@dataclass(frozen=True)
class Round:
    position: Position
    number: int
    orders: dict[str, Any]
    accepted: dict[str, Any]


def figures(scale: Scale) -> Iterator[Figure]:
    rounds = scale.engine_rounds
    referee = Referee(find_system("taom"), "benchmark")

    def advance(each: Round, referee: Referee = referee) -> None:
        dice = Dice(referee.seed, each.number)
        referee.system.advance(each.position.state, each.accepted, dice, each.position.waivers)

    def check_and_advance(each: Round) -> None:
        referee.step(each.position, each.orders, each.number)

    def seconds_each(play: Any, played: list[Round]) -> float:
        times = []
        for _ in range(REPEATS):
            began = time.process_time()
            for each in played:
                play(each)
            times.append(time.process_time() - began)
        return statistics.median(times) / len(played)

    duels = list(islice(random_rounds(referee, fighters=2), rounds))
    rate = 1 / seconds_each(advance, duels)
    yield Figure("Two-player TAoM rounds", f"{rate:,.0f} a second", "3,500 a second", rate >= 3500)
    house = Referee(find_system("house"), "benchmark")
    played = list(islice(random_rounds(house, fighters=2), rounds))
    share = seconds_each(partial(advance, referee=house), played) * rate
    yield at_most("A house round (Three Stances), beside a TAoM round", share, 1, "times")
    rate = 1 / seconds_each(check_and_advance, duels)
    yield Figure("The same, reading and checking both orders too", f"{rate:,.0f} a second")
    melees = list(islice(random_rounds(referee, fighters=20), rounds // 40))
    yield at_most("A 20-fighter round", seconds_each(advance, melees) * 1000, 20, "ms")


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

"""How often the look-ahead bot beats a random legal player, and how long it takes to answer."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from random import Random
from typing import Any

from benchmarks import heavy_duels
from benchmarks.figures import Figure, at_most
from benchmarks.scale import Scale
from rules.core.bots import Level, choose_order
from rules.core.codec import Json
from rules.core.registry import find_system, systems
from rules.core.setup import Setup
from rules.core.system import AnySystem
from rules.core.trials import Player, run_trial, wilson

WIN_TARGETS = {"taom": 0.90, "mage": 0.65, "spell_duel": 0.65}
SIDES = (0, 1)  # the ready-made characters that the bot plays
HEAVY_STEPS = 12  # of each costly duel


def figures(scale: Scale) -> Iterator[Figure]:
    yield from strength(scale)
    yield from heavy_answers(scale)


def heavy_answers(scale: Scale) -> Iterator[Figure]:
    """The slowest answer in each costly duel, against the median of plain ones timed beside it."""
    plain, steps = heavy_duels.plain(), min(HEAVY_STEPS, scale.samples)
    for heavy in heavy_duels.heavy():
        slowest, usual = 0.0, []
        for seat_and_view, beside in zip(heavy.views(steps), cycle(plain.views(4))):
            slowest = max(slowest, seconds_to_answer(heavy.game, *seat_and_view))
            usual.append(seconds_to_answer(plain.game, *beside))
        what = f"A hard bot's slowest answer, beside a plain one: {heavy.name}"
        yield at_most(what, slowest / statistics.median(usual), 2, "times")


def seconds_to_answer(system: AnySystem, seat: str, view: Any) -> float:
    started = time.process_time()
    choose_order(system, view, seat, Level.HARD, Random(0))
    return time.process_time() - started


def strength(scale: Scale) -> Iterator[Figure]:
    each = max(1, scale.bot_duels // len(SIDES))
    played = each * len(SIDES)
    with ProcessPoolExecutor(len(SIDES)) as pool:
        trials = {
            system: [pool.submit(play, system.id, side, each) for side in SIDES]
            for system in systems().values()
            if system.coach
        }
        for system, halves in trials.items():
            wins, slowest = zip(*(half.result() for half in halves), strict=True)
            rate, target = wilson(sum(wins), played), WIN_TARGETS.get(system.id, 0.5)
            yield Figure(
                f"{system.name}: the hard bot's wins in {played} duels",
                f"{rate.share:.0%} ({rate.low:.0%} to {rate.high:.0%})",
                f"{target:.0%}",
                rate.share >= target,
            )
            yield at_most(f"{system.name}: its slowest answer", max(slowest), 2, "s")


def play(system_id: str, side: int, duels: int) -> tuple[int, float]:
    """The bot's wins, and the seconds of its slowest answer."""
    system, seconds = find_system(system_id), []
    coach = system.coach
    assert coach

    def timed_bot(view: Any, seat: str, random: Random) -> Json:
        started = time.process_time()  # so that the trial beside this one does not count
        order = choose_order(system, view, seat, Level.HARD, random)
        seconds.append(time.process_time() - started)
        return order

    pair = tuple(coach.ready_made[:2])
    own, other = pair[side].name, pair[1 - side].name
    players: dict[str, Player] = {
        own: timed_bot,
        other: lambda view, seat, random: coach.random_order(view, random),
    }
    *_, score = run_trial(system, Setup(pair), duels=duels, seed=own, players=players)
    return score.wins[own], max(seconds)

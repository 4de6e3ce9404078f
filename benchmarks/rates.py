"""Rounds a second, in the engine and on the embedded server, beside another commit's."""

import asyncio
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from benchmarks import latency
from benchmarks.checkouts import HERE, Checkout
from benchmarks.clients import create_duels, http_client
from benchmarks.figures import Figure, at_least
from benchmarks.scale import Scale
from rig.sites import Site

PASSES = 3
DUELS_AT_ONCE = 8
TARGET = 1.5  # times release 1.0


def figures(scale: Scale) -> Iterator[Figure]:
    checkouts = [HERE, scale.against] if scale.against else [HERE]
    in_engine = [partial(engine_rate, each, scale.engine_rounds) for each in checkouts]
    yield compared("Two-player TAoM rounds in the engine", in_engine, scale.against)
    with ExitStack() as stack:
        sites = [stack.enter_context(each.site()) for each in checkouts]
        served = [partial(sustained_rate, site, scale.sustained_rounds) for site in sites]
        yield compared("Rounds that the embedded server sustains", served, scale.against)


def compared(what: str, measures: Sequence[Callable[[], float]], other: Checkout | None) -> Figure:
    """The checkouts take turns, so that a slow spell of the machine falls on both."""
    passes = [[measure() for measure in measures] for _ in range(PASSES)]
    rates = [statistics.median(each) for each in zip(*passes, strict=True)]
    if other is None:
        return Figure(what, f"{rates[0]:,.0f} a second")
    note = f" ({rates[0]:,.0f} a second, against {rates[1]:,.0f})"
    return at_least(f"{what}, against {other.name}", rates[0] / rates[1], TARGET, "times", note)


def engine_rate(checkout: Checkout, rounds: int) -> float:
    code = f"from benchmarks import engine; print(engine.taom_rounds_a_second({rounds}))"
    return float(checkout.run_python(code))


def sustained_rate(site: Site, rounds: int) -> float:
    """Each duel plays its next round as soon as it has the result of its last."""
    duels = create_duels(site, DUELS_AT_ONCE)

    async def play(players: latency.Players) -> None:
        for _ in range(rounds):
            await players.play_round()

    async def play_all() -> float:
        async with http_client(site.url) as http, latency.all_connected(http, duels) as pairs:
            began = time.perf_counter()
            await asyncio.gather(*map(play, pairs))
            return time.perf_counter() - began

    return len(duels) * rounds / asyncio.run(play_all())

"""A running site, in either mode: its latency at rest, under load and with a crowd watching."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, replace

import httpx

from benchmarks import latency
from benchmarks.checkouts import HERE
from benchmarks.clients import create_duels, http_client
from benchmarks.figures import Figure, at_most, p95_in_ms
from benchmarks.scale import Scale
from rig.sites import Site

WARM_UP = 5  # samples
LATE_DUELS = 5
CROWDED_ROUNDS = 3


def figures(mode: str, scale: Scale) -> Iterator[Figure]:
    with HERE.site(mode) as site, asyncio.Runner() as runner:
        measured = Measurements(site, http_client(site.url), scale).all()

        async def take() -> Figure | None:
            return await anext(measured, None)

        while figure := runner.run(take()):
            yield replace(figure, what=f"{mode.title()}: {figure.what}")


@dataclass
class Measurements:
    site: Site
    http: httpx.AsyncClient
    scale: Scale

    async def all(self) -> AsyncIterator[Figure]:
        """In this order, so that load and crowds meet a full database."""
        async with self.http:
            for part in self.at_rest, self.under_load, self.crowds:
                async for figure in part():
                    yield figure

    async def at_rest(self) -> AsyncIterator[Figure]:
        scale = self.scale
        path = self.site.run("duelarcane", "floor_address").strip()
        floor = p95_in_ms((await latency.floor(self.http, path, WARM_UP + scale.samples))[WARM_UP:])
        yield Figure("the floor, p95", f"{floor:.1f} ms")
        first = await self._first_rounds()
        yield at_most("last order to result, p95", first, 100, "ms")
        yield at_most("the same, against the floor", first / floor, 4, "times")

        def against_first(what: str, ms: float) -> Figure:
            return at_most(what, ms / first, 1.25, "times", f" ({ms:.0f} ms)")

        duels = create_duels(self.site, LATE_DUELS, rounds=scale.late_round - 1)
        each = scale.samples // LATE_DUELS
        late = await latency.rounds(self.http, duels, first=scale.late_round, each=each)
        yield against_first(f"from round {scale.late_round}, against round 1", p95_in_ms(late))
        self.site.run("duelarcane", "store_copies", str(scale.stored_duels))
        what = f"with {scale.stored_duels:,} stored duels, against none"
        yield against_first(what, await self._first_rounds())

    async def under_load(self) -> AsyncIterator[Figure]:
        count, rate = self.scale.live_duels, self.scale.rounds_a_second
        async with latency.all_connected(self.http, create_duels(self.site, count)) as pairs:
            before = self.site.processor_seconds
            times, failed = await latency.at_steady_rate(pairs, rate, self.scale.seconds_of_load)
            cost = (self.site.processor_seconds - before) / (len(times) + failed)
        ms = p95_in_ms(times) if len(times) > 1 else float("inf")
        yield Figure(
            f"{count} live duels, {rate} rounds a second, p95",
            f"{ms:.0f} ms, {failed} errors",
            "500 ms, no errors",
            ms <= 500 and not failed,
        )
        yield Figure("processor time for a round under that load", f"{cost * 1000:.0f} ms")

    async def crowds(self) -> AsyncIterator[Figure]:
        [duel], [web] = create_duels(self.site, 1), self.site.processes["web"]
        url = self.site.url + duel.socket
        async with latency.connected(self.http, duel) as players:
            for count, limit in self.scale.audiences:
                async with latency.listening(url, [None] * count) as crowd:
                    times = [
                        await players.play_round(spectators=crowd) for _ in range(CROWDED_ROUNDS)
                    ]
                    megabytes = web.megabytes
                what = f"one round to {count:,} spectators"
                yield at_most(what, statistics.median(times), limit, "s")
        yield Figure(f"the web server's memory with those {count:,}", f"{megabytes:.0f} MB")

    async def _first_rounds(self) -> float:
        duels = create_duels(self.site, WARM_UP + self.scale.samples)
        return p95_in_ms((await latency.rounds(self.http, duels))[WARM_UP:])

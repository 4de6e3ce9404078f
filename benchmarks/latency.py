"""Times rounds, from sending the last order until the result arrives on the socket."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection

from benchmarks.clients import ORDER, LiveDuel, bearer, open_socket, receive

BETWEEN_SAMPLES = 0.01  # seconds between samples, for the site to finish with the one before


@dataclass
class Players:
    """Both players of a duel, with their sockets open."""

    http: httpx.AsyncClient
    duel: LiveDuel
    sockets: list[ClientConnection]
    step: int

    async def seal(self, seat: int) -> None:
        sent = {"step": self.step, "order": ORDER}
        headers = bearer(self.duel.tokens[seat])
        response = await self.http.put(f"{self.duel.api}order/", json=sent, headers=headers)
        response.raise_for_status()

    async def play_round(self, *, spectators: Sequence[ClientConnection] = ()) -> float:
        await self.seal_first(spectators)
        return await self.seal_last(spectators)

    async def seal_first(self, spectators: Sequence[ClientConnection] = ()) -> None:
        await self.seal(0)
        await asyncio.gather(*(receive(each, "table") for each in (*self.sockets, *spectators)))
        await asyncio.sleep(BETWEEN_SAMPLES)

    async def seal_last(self, spectators: Sequence[ClientConnection] = ()) -> float:
        """Seconds from sending the last order until everyone has the result."""
        seconds = await until_received(self.seal(1), [*self.sockets, *spectators], "steps")
        self.step += 1
        return seconds


async def until_received(request: Any, sockets: Iterable[ClientConnection], kind: str) -> float:
    """Seconds from making a request until the last of the sockets has its message."""

    async def arrival(socket: ClientConnection) -> float:
        await receive(socket, kind)
        return time.perf_counter()

    arrivals = asyncio.gather(*map(arrival, sockets))
    await asyncio.sleep(0)
    began = time.perf_counter()
    times, _ = await asyncio.gather(arrivals, request)
    return max(times) - began


@asynccontextmanager
async def listening(
    url: str, tokens: Iterable[str | None]
) -> AsyncIterator[list[ClientConnection]]:
    sockets: list[ClientConnection] = []
    at_once = asyncio.Semaphore(20)

    async def listen(token: str | None) -> None:
        async with at_once:
            sockets.append(socket := await open_socket(url, token))
            await receive(socket, "hello")

    try:
        await asyncio.gather(*map(listen, tokens))
        yield sockets
    finally:
        await asyncio.gather(*(socket.close() for socket in sockets))


@asynccontextmanager
async def connected(
    http: httpx.AsyncClient, duel: LiveDuel, step: int = 1
) -> AsyncIterator[Players]:
    async with listening(str(http.base_url.join(duel.socket)), duel.tokens) as sockets:
        yield Players(http, duel, sockets, step)


async def rounds(
    http: httpx.AsyncClient, duels: Iterable[LiveDuel], *, first: int = 1, each: int = 1
) -> list[float]:
    times = []
    for duel in duels:
        async with connected(http, duel, first) as players:
            times += [await players.play_round() for _ in range(each)]
    return times


async def floor(http: httpx.AsyncClient, socket_path: str, samples: int) -> list[float]:
    times = []
    async with open_socket(str(http.base_url.join(socket_path))) as socket:
        for _ in range(samples):
            await asyncio.sleep(BETWEEN_SAMPLES)
            times.append(await until_received(http.put("/floor/"), [socket], "nudge"))
    return times


@asynccontextmanager
async def all_connected(
    http: httpx.AsyncClient, duels: Iterable[LiveDuel]
) -> AsyncIterator[list[Players]]:
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(connected(http, duel)) for duel in duels]


async def at_steady_rate(
    pairs: Sequence[Players], rate: float, seconds: float
) -> tuple[list[float], int]:
    """Rounds start at a steady rate, however the site is coping. Also returns how many failed."""
    began, playing = time.perf_counter(), []
    for number in range(round(rate * seconds)):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        playing.append(asyncio.create_task(pairs[number % len(pairs)].play_round()))
    results = await asyncio.gather(*playing, return_exceptions=True)
    times = [result for result in results if isinstance(result, float)]
    return times, len(results) - len(times)

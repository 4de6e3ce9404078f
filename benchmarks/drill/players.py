"""A client that behaves as the duel page does: it listens, and fetches what it finds it missed."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

import httpx
from websockets.exceptions import WebSocketException

from benchmarks.clients import TIMEOUT, Json, LiveDuel, bearer, open_socket, order_for

RETRY_AFTER = 0.5  # seconds
WRITING = "The smoke clears after round"
HELD_IN = {"story": "narration", "talk": "comment"}  # the field of each kind of message


@dataclass
class Player:
    http: httpx.AsyncClient
    servers: Iterator[str]  # taken in turn, as a load balancer would
    duel: LiveDuel
    token: str
    revision: int = -1
    steps: dict[int, str] = field(default_factory=dict)  # each one's fingerprint
    pushed: set[int] = field(default_factory=set)  # the steps that came over the socket
    receipts: dict[int, str] = field(default_factory=dict)  # each acknowledged order's commitment
    sequence: int = 0  # of the last change to the story or the talk
    posted: list[str] = field(default_factory=list)  # its acknowledged narration and talk
    writings: set[str] = field(default_factory=set)  # everyone's, as far as it knows
    refetches: int = 0
    retries: Counter[str] = field(default_factory=Counter)  # by cause
    news: asyncio.Event = field(default_factory=asyncio.Event)

    async def listen(self) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                async with open_socket(next(self.servers) + self.duel.socket, self.token) as socket:
                    async for text in socket:
                        await self._receive(json.loads(text))
            await asyncio.sleep(RETRY_AFTER)

    async def _receive(self, message: Json) -> None:
        if message["type"] not in HELD_IN:
            await self._follow_steps(message)
        if "sequence" in message:
            await self._follow_writings(message)
        self.news.set()

    async def _follow_steps(self, message: Json) -> None:
        revision = message["duel"]["revision"]
        if revision <= self.revision:
            return
        if message["type"] == "hello" or revision > self.revision + 1:
            self.refetches += self.revision >= 0
            steps = await self._steps_from(max(self.steps, default=-1) + 1)
        else:
            steps = message.get("steps", [])
            self.pushed.update(step["number"] for step in steps)
        self.steps.update({step["number"]: step["fingerprint"] for step in steps})
        self.revision = revision

    async def _follow_writings(self, message: Json) -> None:
        sequence = message["sequence"]["public"]
        if sequence <= self.sequence:
            return
        if message["type"] == "hello" or sequence > self.sequence + 1:
            self.refetches += 1
            self.writings = {*await self._texts_in("narration/"), *await self._texts_in("talk/")}
        else:
            self.writings.add(message[HELD_IN[message["type"]]]["text"])
        self.sequence = sequence

    async def sees(self, step: int) -> None:
        await self._until(lambda: step in self.steps)

    async def reads(self, texts: Iterable[str]) -> None:
        """Wait for these to arrive. If they do not, the audit will say so."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(lambda: self.writings >= {*texts}), TIMEOUT)

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self.news.clear()
            await self.news.wait()

    async def seal(self, step: int) -> None:
        retries = self.retries.total()
        response = await self._ask("PUT", "order/", {"step": step, "order": order_for(step)})
        # An attempt that got no answer may have been the last order in, and the retry too late.
        if response.status_code != httpx.codes.CONFLICT or self.retries.total() == retries:
            self.receipts[step] = response.raise_for_status().json()["commitment"]

    async def post(self, path: str, sent: Json) -> None:
        """Narrate or talk. Every attempt carries the same key."""
        key = {"Idempotency-Key": str(uuid4())}
        while (
            answer := await self._ask("POST", path, sent, key)
        ).status_code == httpx.codes.CONFLICT:
            self.retries["an attempt that had not finished"] += 1
        self.posted.append(answer.raise_for_status().json()["text"])

    async def concede(self, step: int) -> None:
        retries = self.retries.total()
        response = await self._ask("POST", "concede/")
        # Likewise, an attempt that got no answer may have ended the duel.
        is_repeat = self.retries.total() > retries and await self._steps_from(step)
        if response.is_error and not is_repeat:
            raise RuntimeError(f"Duel {self.duel.id} could not be conceded: {response.text}")

    async def _steps_from(self, first: int) -> list[Json]:
        return (await self._ask("GET", f"steps/?first={first}")).raise_for_status().json()

    async def _texts_in(self, path: str) -> list[str]:
        page = (await self._ask("GET", path)).raise_for_status().json()
        older = await self._texts_in(page["next"].split(self.duel.api)[1]) if page["next"] else []
        return [each["text"] for each in page["results"]] + older

    async def _ask(
        self, method: str, path: str, sent: Json | None = None, headers: Json | None = None
    ) -> httpx.Response:
        headers = bearer(self.token) | (headers or {})
        while True:
            url = next(self.servers) + self.duel.api + path
            try:
                answer = await self.http.request(method, url, json=sent, headers=headers)
            except httpx.TransportError as error:
                self.retries[type(error).__name__] += 1
            else:
                if not answer.is_server_error:
                    return answer
                self.retries[f"HTTP {answer.status_code}"] += 1
            await asyncio.sleep(RETRY_AFTER)

"""Counts open websockets over all web servers.

Each server adds its number to the sum for the current few seconds, so one that dies drops out.
"""

import asyncio
import time
from typing import Any

from django.core.cache import caches

from arbiter.operations import counters

PERIOD = 5.0  # seconds
BLOCKED_FOR = 120  # seconds; longer than a page waits between tries


class SocketCounter:
    """ASGI middleware that counts this server's open websockets."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.open = 0
        self.reporter: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.open += 1
        if self.reporter is None or self.reporter.done():
            self.reporter = asyncio.create_task(self._report())
        try:
            await self.application(scope, receive, send)
        finally:
            self.open -= 1

    async def _report(self) -> None:
        while self.open:
            period = _period() + 1
            await asyncio.sleep((period + 0.5) * PERIOD - time.time())
            await asyncio.to_thread(counters.add, f"sockets:{period}", self.open, timeout=60)


def open_sockets() -> int:
    return counters.read([f"sockets:{_period() - 1}"])[0]


def record_blocked_socket() -> None:
    caches["metrics"].set("socket-blocked", True, BLOCKED_FOR)


def are_sockets_blocked() -> bool:
    """Whether a proxy has lately stopped a socket from opening, and lets none through."""
    return bool(caches["metrics"].get("socket-blocked")) and not open_sockets()


def _period() -> int:
    return int(time.time() / PERIOD)

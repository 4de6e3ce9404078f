"""The broker of the embedded mode: Kombu's in-memory one, woken by a message and not by polling."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

MAX_WAIT = 0.1  # seconds; how soon an idle worker notices that it should stop


class Bell:
    def __init__(self) -> None:
        self.rings = 0
        self._condition = threading.Condition()

    def ring(self) -> None:
        with self._condition:
            self.rings += 1
            self._condition.notify_all()

    def wait(self, *, heard: int) -> None:
        with self._condition:
            self._condition.wait_for(lambda: self.rings > heard, MAX_WAIT)


bell = Bell()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        super()._put(queue, message, **kwargs)
        bell.ring()


class Transport(memory.Transport):
    Channel = Channel
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        heard = bell.rings
        try:
            self.cycle.get(self._deliver)
        except Empty:
            bell.wait(heard=heard)

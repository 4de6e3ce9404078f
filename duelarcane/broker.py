"""The broker of the embedded mode: Kombu's in-memory one, woken by a message and not by polling."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

MAX_WAIT = 0.1  # seconds; how soon an idle worker notices that it should stop


class MessageCounter:
    """Counts the messages sent to all queues, so that a worker can wait for the next."""

    def __init__(self) -> None:
        self.count = 0
        self._condition = threading.Condition()

    def increment(self) -> None:
        with self._condition:
            self.count += 1
            self._condition.notify_all()

    def wait_for_more_than(self, count: int) -> None:
        with self._condition:
            self._condition.wait_for(lambda: self.count > count, MAX_WAIT)


messages = MessageCounter()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        super()._put(queue, message, **kwargs)
        messages.increment()


class Transport(memory.Transport):
    Channel = Channel
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        count = messages.count
        try:
            self.cycle.get(self._deliver)
        except Empty:
            messages.wait_for_more_than(count)

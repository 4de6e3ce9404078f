"""The channel layer of the embedded mode, which passes pushes from workers to sockets."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class ProcessChannelLayer(BaseChannelLayer):
    """Takes messages from any thread, and hands each to the loop on which its receiver waits.

    Channels' own in-memory layer is not safe across threads, and looks at every channel for each
    message received. Here receivers share one message, so they must not change it.
    """

    extensions = ["groups", "flush"]

    def __init__(self, capacity: int = 100) -> None:
        super().__init__(capacity=capacity)
        self._inboxes: dict[str, tuple[asyncio.AbstractEventLoop, asyncio.Queue[Message]]] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "specific") -> str:
        channel = f"{prefix}.{uuid4().hex}"
        self._inbox(channel)
        return channel

    async def receive(self, channel: str) -> Message:
        try:
            return await self._inbox(channel).get()
        except asyncio.CancelledError:  # which is how a consumer ends
            self._inboxes.pop(channel, None)
            raise

    async def send(self, channel: str, message: Message) -> None:
        self._deliver([channel], message)

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self._deliver(tuple(self._groups.get(group, ())), message)

    async def flush(self) -> None:
        self._inboxes.clear()
        self._groups.clear()

    def _inbox(self, channel: str) -> asyncio.Queue[Message]:
        loop = asyncio.get_running_loop()
        _, queue = self._inboxes.get(channel) or (loop, asyncio.Queue(self.capacity))
        self._inboxes[channel] = loop, queue
        return queue

    def _deliver(self, channels: Iterable[str], message: Message) -> None:
        waiting = defaultdict(list)
        for loop, queue in filter(None, map(self._inboxes.get, channels)):
            waiting[loop].append(queue)
        for loop, queues in waiting.items():
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(_put, queues, message)


def _put(queues: Iterable[asyncio.Queue[Message]], message: Message) -> None:
    for queue in queues:
        if not queue.full():  # a client that falls this far behind sees the gap and refetches
            queue.put_nowait(message)

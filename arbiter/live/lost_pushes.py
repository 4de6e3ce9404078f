"""Finds open sockets that missed a duel's last push, which no later gap would reveal."""

import asyncio
import logging
from collections.abc import Collection
from typing import Protocol

from channels.db import database_sync_to_async

from arbiter.duels.models import Duel

INTERVAL = 4.0  # seconds

logger = logging.getLogger(__name__)


class Follower(Protocol):
    duel_id: int
    revision: int  # the last that it was told of

    async def catch_up(self) -> None: ...


class LostPushMonitor:
    """Tells sockets that are behind to catch up. Each check is one query for a whole web server."""

    def __init__(self) -> None:
        self._followers: set[Follower] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, follower: Follower) -> None:
        self._followers.add(follower)
        self._task = self._task or asyncio.create_task(self._run())

    def discard(self, follower: Follower) -> None:
        self._followers.discard(follower)
        if self._task and not self._followers:
            self._task.cancel()
            self._task = None

    async def _run(self) -> None:
        revisions: dict[int, int] = {}
        while True:
            # Judged by the look before, so that a push on its way is not taken for a lost one.
            await asyncio.sleep(INTERVAL)
            try:
                for follower in list(self._followers):
                    is_behind = follower.revision < revisions.get(follower.duel_id, 0)
                    if is_behind and follower in self._followers:
                        await follower.catch_up()
                revisions = await _revisions_of({each.duel_id for each in self._followers})
            except Exception:
                logger.exception("The monitor will try again")


@database_sync_to_async
def _revisions_of(duel_ids: Collection[int]) -> dict[int, int]:
    return dict(Duel.objects.filter(pk__in=duel_ids).values_list("pk", "revision"))


monitor = LostPushMonitor()

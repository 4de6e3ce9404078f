"""Finds open sockets that missed a duel's last push, which no later gap would reveal."""

import asyncio
import logging
from collections.abc import Collection
from typing import Protocol

from channels.db import database_sync_to_async

from arbiter.duels.models import Duel
from arbiter.story.selectors.talk import sequence_numbers

INTERVAL = 4.0  # seconds

logger = logging.getLogger(__name__)


class Follower(Protocol):
    duel_id: int
    revision: int  # the last that it was told of
    numbers: dict[str, int]  # the same for each of its audiences in the story and the talk

    async def catch_up(self) -> None: ...


class LostPushMonitor:
    """Tells sockets that are behind to catch up. A check is two queries for a whole web server."""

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
        numbers: dict[tuple[int, str], int] = {}
        while True:
            # Judged by the look before, so that a push on its way is not taken for a lost one.
            await asyncio.sleep(INTERVAL)
            try:
                for follower in list(self._followers):
                    is_behind = follower.revision < revisions.get(follower.duel_id, 0) or any(
                        number < numbers.get((follower.duel_id, audience), 0)
                        for audience, number in follower.numbers.items()
                    )
                    if is_behind and follower in self._followers:
                        await follower.catch_up()
                revisions, numbers = await _progress_of({each.duel_id for each in self._followers})
            except Exception:
                logger.exception("The monitor will try again")


@database_sync_to_async
def _progress_of(duel_ids: Collection[int]) -> tuple[dict[int, int], dict[tuple[int, str], int]]:
    revisions = Duel.objects.filter(pk__in=duel_ids).values_list("pk", "revision")
    return dict(revisions), sequence_numbers(duel_ids)


monitor = LostPushMonitor()

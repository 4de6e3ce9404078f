"""Lets long work in one thread stand aside for the rest of its process.

Python runs one thread at a time, and a thread that has waited for the database or a socket then
waits up to 5 ms more for a busy one. A round does that hundreds of times, so a single long request
would make it many times slower. Long loops therefore call `give_way`.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

# In seconds. The first two are processor time.
STRETCH = 0.001  # of work, between two looks at the other threads
BUSY = 0.0001  # used by the others since the last look
NAP = 0.005
MAX_WAIT_FOR_WORK = 9  # so long work keeps a tenth of a process that is never quiet


class _Pace:
    """The processor time that this thread and the others had used at the last look."""

    def __init__(self) -> None:
        self.own = time.thread_time()
        self.others = time.process_time() - self.own

    def give_way(self) -> None:
        worked = time.thread_time() - self.own
        # Others may be waiting for a transaction's locks.
        if worked < STRETCH or connection.in_atomic_block:
            return
        waited = 0.0
        while self._others_have_worked() and waited < worked * MAX_WAIT_FOR_WORK:
            time.sleep(NAP)
            waited += NAP

    def _others_have_worked(self) -> bool:
        before, self.own = self.others, time.thread_time()
        self.others = time.process_time() - self.own
        return self.others - before > BUSY


_pace: ContextVar[_Pace | None] = ContextVar("pace", default=None)


@contextmanager
def giving_way() -> Iterator[None]:
    """Marks work that can wait."""
    token = _pace.set(_Pace())
    try:
        yield
    finally:
        _pace.reset(token)


def give_way() -> None:
    """Within `giving_way`, wait while other threads are at work. Anywhere else, do nothing."""
    if pace := _pace.get():
        pace.give_way()

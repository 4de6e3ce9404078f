"""Requests whose work grows with a duel or a file.

In each process, one sender's costly requests run one by one, and give way to all other work.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any
from weakref import WeakValueDictionary

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from arbiter.guards import View
from arbiter.limits import sender_of
from arbiter.pacing import giving_way

Responder = Callable[[HttpRequest], HttpResponseBase]

_until_answered: ContextVar[ExitStack] = ContextVar("until_answered")
_locks: WeakValueDictionary[object, threading.Semaphore] = WeakValueDictionary()  # by sender
_finding_a_lock = threading.Lock()


def costly(view: View) -> View:
    @wraps(view)
    def marked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        mark_costly(sender_of(request))
        return view(request, **arguments)

    return marked


def mark_costly(sender: object) -> None:
    """Wait for the sender's other costly requests, and give way from here on. Call it once."""
    _until_answered.get().enter_context(one_at_a_time(sender))


def finish_costly_requests(get_response: Responder) -> Responder:
    """Middleware. Place it above compression, which is a large part of a long answer's cost."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        with ExitStack() as stack:
            _until_answered.set(stack)
            return get_response(request)

    return respond


@contextmanager
def one_at_a_time(sender: object) -> Iterator[None]:
    with _finding_a_lock:
        lock = _locks.setdefault(sender, threading.Semaphore())
    if not lock.acquire(blocking=False):
        connection.close()  # or one sender's waiting requests could empty the pool
        lock.acquire()
    try:
        with giving_way():
            yield
    finally:
        lock.release()

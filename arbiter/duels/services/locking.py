"""The lock on a duel. Every change to a duel happens inside it.

    with locked(duel.pk) as duel:
        duel.title = "The rematch"
        mark_changed(duel)

Services may call each other freely. A lock inside a lock yields the same `Duel` object, and only
the outermost block saves it and sends the signals, once. It saves only after `mark_changed`.

To take back part of the work and go on, put that part in an inner `locked` block and catch the
error outside it. A bare `transaction.atomic()` would take back the rows but not the object.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat, Step


@dataclass
class _Lock:
    """A locked duel, and what is left to do when its outermost block ends."""

    duel: Duel
    is_changed: bool = False
    steps: tuple[Step, ...] = ()
    signals: tuple[tuple[Signal, dict[str, Any]], ...] = ()


_DUELS = Duel.objects.with_seats().select_related("chronicle")
_locks: ContextVar[dict[int, _Lock]] = ContextVar("duel_locks")


@contextmanager
def locked(duel_id: int) -> Iterator[Duel]:
    """The duel as it stands, which nobody else can change until the block ends."""
    held = _locks.get({})
    with _restored_on_error(held.values()), transaction.atomic():
        if lock := held.get(duel_id):
            yield lock.duel
            return
        lock = _Lock(_DUELS.select_for_update(no_key=True, of=["self"]).get(pk=duel_id))
        token = _locks.set({**held, duel_id: lock})
        try:
            yield lock.duel
        finally:
            _locks.reset(token)
        _save_and_announce(lock)


def mark_changed(duel: Duel, steps: Sequence[Step] = ()) -> None:
    """Have a locked duel saved and pushed to its viewers. `steps` are those newly shown."""
    lock = _locks.get()[duel.pk]
    lock.is_changed = True
    lock.steps += tuple(steps)


def announce(duel: Duel, signal: Signal, **arguments: Any) -> None:
    """Send one of `duels.signals` once the locked duel has been saved. A repeat is sent once."""
    lock = _locks.get()[duel.pk]
    others = [each for each in lock.signals if each != (signal, arguments)]
    lock.signals = (*others, (signal, arguments))


def own_seat(duel: Duel, seat: Seat) -> Seat:
    """The locked duel's own copy of a seat."""
    return next(each for each in duel.seats.all() if each.pk == seat.pk)


def _save_and_announce(lock: _Lock) -> None:
    duel = lock.duel
    if lock.is_changed:
        duel.revision += 1
        duel.save()
        signals.duel_changed.send(Duel, duel=duel, steps=lock.steps)
    if lock.steps:
        signals.steps_shown.send(Duel, duel=duel, steps=lock.steps)
    for signal, arguments in lock.signals:
        signal.send(Duel, duel=duel, **arguments)


@contextmanager
def _restored_on_error(locks: Iterable[_Lock]) -> Iterator[None]:
    """If the block fails, put the locked duels back in memory, as its savepoint does rows."""
    before = [(each, each.copy()) for lock in locks for each in _memory_of(lock)]
    try:
        yield
    except BaseException:
        for each, contents in before:
            each.clear()
            each.update(contents)
        raise


def _memory_of(lock: _Lock) -> Iterator[dict[str, Any]]:
    """The attributes of a lock, its duel, seats and clock, and their caches of related rows."""
    yield vars(lock)
    clock = lock.duel._state.fields_cache.get("clock")
    for row in (lock.duel, *lock.duel.seats.all(), *([clock] if clock else [])):
        yield vars(row)
        yield row._state.fields_cache
        yield getattr(row, "_prefetched_objects_cache", {})

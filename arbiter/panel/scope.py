"""Cuts any table down to the chronicles that a visitor runs."""

from collections import deque
from typing import Any, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db.models import ForeignKey, Model, QuerySet

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle, Membership
from arbiter.permissions import Can, may
from arbiter.visitors import Visitor

Rows = TypeVar("Rows", bound=QuerySet[Any])


def in_chronicles_run_by(visitor: Visitor, rows: Rows) -> Rows:
    """The rows that belong to a chronicle that the visitor runs.

    Users are in a chronicle as members, and everything else by its foreign keys.
    """
    if may(visitor, Can.OPERATE_SITE):
        return _without_practice(rows)
    if rows.model is User:
        members = in_chronicles_run_by(visitor, Membership.objects.all())
        return rows.filter(pk__in=members.values("user"))
    run = [pk for pk in visitor.roles if may(visitor, Can.RUN, Chronicle(pk=pk))]
    return rows.filter(**{"__".join((*_path_to_chronicle(rows.model), "pk__in")): run})


def chronicles_run_by(visitor: Visitor) -> QuerySet[Chronicle]:
    return in_chronicles_run_by(visitor, Chronicle.objects.all())


def chronicle_of(row: Model) -> Chronicle:
    found: Any = row
    for name in _path_to_chronicle(type(row)):
        found = getattr(found, name)
    assert isinstance(found, Chronicle)
    return found


def _without_practice(rows: Rows) -> Rows:
    """The rows less those of the practice chronicle, which nobody runs."""
    try:
        path = _path_to_chronicle(rows.model)
    except ImproperlyConfigured:
        return rows
    return rows.exclude(**{"__".join((*path, "purpose")): Chronicle.Purpose.PRACTICE})


def _path_to_chronicle(model: type[Model]) -> tuple[str, ...]:
    """The shortest chain of required foreign keys from a model to `Chronicle`, by name."""
    trail: deque[tuple[Any, tuple[str, ...]]] = deque([(model, ())])
    while trail:
        here, path = trail.popleft()
        if issubclass(here, Chronicle):
            return path
        trail.extend(
            (key.related_model, (*path, key.name))
            for key in here._meta.fields
            if isinstance(key, ForeignKey) and not key.null
        )
    raise ImproperlyConfigured(f"{model.__name__} belongs to no chronicle.")

"""Rows that know which of their relations are empty, so that nobody queries those in vain."""

from typing import Any, TypeVar

from django.db.models import Exists, Model, OuterRef, QuerySet

Rows = TypeVar("Rows", bound=QuerySet[Any])


def noting_lack_of(rows: Rows, *relations: str) -> Rows:
    """The rows, each able to say whether it `lacks` these. It knows of no later write."""
    itself = rows.model.objects.filter(pk=OuterRef("pk"))
    found = {name: Exists(itself.filter(**{f"{name}__isnull": False})) for name in relations}
    return rows.annotate(**{_flag(name): exists for name, exists in found.items()})


class Lacking(Model):
    """A model whose rows may come from `noting_lack_of`."""

    class Meta:
        abstract = True

    def lacks(self, relation: str) -> bool:
        """Whether the query that found this row saw none of those. False if it did not look."""
        return not getattr(self, _flag(relation), True)


def _flag(relation: str) -> str:
    return f"has_any_{relation}"

"""List filters that offer only what occurs in the rows that a storyteller may see."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import get_fields_from_path
from django.db.models import CharField, Model


class OwnValuesFilter(admin.AllValuesFieldListFilter):
    def __init__(
        self, field: Any, request: Any, params: Any, model: Any, model_admin: Any, field_path: str
    ) -> None:
        super().__init__(field, request, params, model, model_admin, field_path)
        rows = model_admin.get_queryset(request).order_by(field_path)
        self.lookup_choices = rows.values_list(field_path, flat=True).distinct()


def scoped_filter(model: type[Model], entry: Any) -> Any:
    """A list filter that offers only values from the storyteller's own rows.

    Django's default filters for these two kinds of field read the whole related table.
    """
    if not isinstance(entry, str):
        return entry
    field = get_fields_from_path(model, entry)[-1]
    if field.is_relation:
        return entry, admin.RelatedOnlyFieldListFilter
    if isinstance(field, CharField) and not field.choices:
        return entry, OwnValuesFilter
    return entry

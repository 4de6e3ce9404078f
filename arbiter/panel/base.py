"""The admin classes that every model in the panel builds on."""

from collections.abc import Mapping
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.admin.utils import unquote
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from unfold import admin as unfold
from unfold.mixins import BaseModelAdminMixin

from arbiter.chronicles.audit import record_audit_entry
from arbiter.panel.filters import scoped_filter
from arbiter.panel.scope import chronicle_of, chronicles_run_by, in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.panel.times import explain_times
from arbiter.permissions import Can, may
from arbiter.visitors import user_of, visitor_of


class Scoped(BaseModelAdminMixin):
    """A mixin that limits an admin's rows and choices to the chronicles that the user runs."""

    can_add = True
    can_change = True
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return in_chronicles_run_by(visitor_of(request), rows)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        explain_times(field)
        if hasattr(field, "queryset"):
            field.queryset = in_chronicles_run_by(visitor_of(request), field.queryset)
            # The buttons beside a choice open pop-ups, which are no use on a phone.
            field.widget = getattr(field.widget, "widget", field.widget)
            field.widget.choices = field.choices
        return field

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.get_absolute_url() if hasattr(obj, "get_absolute_url") else None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may(visitor_of(request), Can.OPEN_PANEL)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_add and self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_change and self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_delete and self.has_module_permission(request)


class ChronicleInline(Scoped, unfold.TabularInline):
    extra = 0


class ChronicleAdmin(Scoped, unfold.ModelAdmin):
    """The admin of a model that belongs to a chronicle. Its changes go into the audit log."""

    section: Section | None = Section.PLAY
    icon = "circle"  # a Material Symbols name
    position = 50
    empty_value_display = "–"

    def row(self, request: HttpRequest, object_id: object) -> Any:
        """The row that an action's address names, if the user runs its chronicle."""
        found = self.get_object(request, unquote(str(object_id)))
        if found is None:
            raise Http404
        return found

    def page(
        self, request: HttpRequest, template: str, context: Mapping[str, Any]
    ) -> TemplateResponse:
        """A page in the panel's frame: "panel/form.html", or one that extends "panel/page.html"."""
        frame = self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, template, {**frame, **context})

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [scoped_filter(self.model, entry) for entry in super().get_list_filter(request)]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Allow only the filters that the list itself offers.

        Django would let `?server_seed__startswith=a` spell out a secret, letter by letter.
        """
        offered = [each[0] for each in self.get_list_filter(request) if isinstance(each, tuple)]
        offered += [each for each in self.get_list_filter(request) if isinstance(each, str)]
        endings = ("", "__exact", "__id__exact", "__isnull", "__isempty", "__gte", "__lt")
        plain = [getattr(each, "parameter_name", None) for each in self.get_list_filter(request)]
        return lookup in {*plain, *(path + ending for path in offered for ending in endings)}

    def _get_obj_does_not_exist_redirect(self, *args: Any) -> None:
        raise Http404

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        run = list(chronicles_run_by(visitor_of(request))[:2])
        initial = {"chronicle": run[0]} if len(run) == 1 else {}
        return {**initial, **super().get_changeform_initial_data(request)}

    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        self.record(request, obj, _("Added the %(kind)s “%(name)s”."))
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        entry: LogEntry = super().log_change(request, obj, message)
        if message:
            self.record(
                request, obj, _("Edited the %(kind)s “%(name)s”."), entry.get_change_message()
            )
        return entry

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            self.record(request, row, _("Deleted the %(kind)s “%(name)s”."))
        return super().log_deletions(request, queryset)

    def record(self, request: HttpRequest, row: Model, sentence: str, detail: str = "") -> None:
        text = sentence % {"kind": self.opts.verbose_name, "name": row}
        record_audit_entry(
            chronicle=chronicle_of(row), by=user_of(request), text=f"{text} {detail}".strip()
        )

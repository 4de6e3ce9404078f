from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arbiter.tournaments.admin.base import TournamentPages, desk_url
from arbiter.tournaments.admin.forms import (
    SET_BEFORE_THE_START,
    OptionalReasonForm,
    ReasonForm,
    SeedForm,
)
from arbiter.tournaments.models import Entry
from arbiter.tournaments.selectors import previews
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services import amending, entering
from arbiter.tournaments.services.locking import locked
from arbiter.visitors import user_of


@admin.register(Entry)
class EntryAdmin(TournamentPages):
    icon, position = "groups", 20
    can_add = False
    pages = ("admit", "decline", "withdraw", "disqualify", "reinstate")
    fields = ["tournament", "name", "status", "hand_seed", "has_checked_in", "stake"]
    readonly_fields = ["tournament", "name", "status"]
    list_display = ["name", "link_to_desk", "status", "seed", "hand_seed", "has_checked_in"]
    list_editable = SET_BEFORE_THE_START
    list_filter = ["tournament", "status"]
    list_select_related = ["tournament"]
    ordering = ["-tournament_id", "pk"]
    search_fields = ["name"]

    @admin.display(description=gettext_lazy("tournament"), ordering="tournament")
    def link_to_desk(self, entry: Entry) -> str:
        return format_html('<a href="{}">{}</a>', desk_url(entry.tournament_id), entry.tournament)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        has_started = obj and not obj.tournament.is_gathering
        return [*self.readonly_fields, *(SET_BEFORE_THE_START if has_started else ())]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        rows = super().get_changelist_instance(request)
        if not any(entry.tournament.is_gathering for entry in rows.result_list):
            rows.list_editable = ()
        return rows

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=SeedForm, **kwargs)

    def save_model(self, request: HttpRequest, obj: Entry, form: Any, change: bool) -> None:
        with locked(obj.tournament_id):
            obj.save(update_fields=[name for name in form.changed_data if name != "id"])

    def response_post_save_change(self, request: HttpRequest, obj: Entry) -> HttpResponse:
        return redirect(desk_url(obj.tournament_id))

    def admit(self, request: HttpRequest, entry: Entry) -> HttpResponse:
        tournament, form = entry.tournament, forms.Form(request.POST or None)
        words = {"title": _("Admit %(name)s") % {"name": entry}, "submit": _("Admit")}

        def act(seen: int | None = None) -> None:
            entering.admit(entry=entry, by=user_of(request), seen=seen)

        if entry.is_in_draw or not tournament.is_running:
            return self.confirm(request, tournament, form, act, **words)
        preview = previews.preview_late_entry(progress_of(tournament), entry=entry)
        return self.confirm_preview(request, tournament, preview, form, act, **words)

    def decline(self, request: HttpRequest, entry: Entry) -> HttpResponse:
        form = OptionalReasonForm(request.POST if request.method == "POST" else None)
        return self.confirm(
            request,
            entry.tournament,
            form,
            lambda: entering.decline(entry=entry, by=user_of(request), **form.cleaned_data),
            title=_("Decline %(name)s") % {"name": entry},
            submit=_("Decline"),
            danger=True,
        )

    def withdraw(self, request: HttpRequest, entry: Entry) -> HttpResponse:
        return self._remove(
            request,
            entry,
            disqualify=False,
            title=_("Withdraw %(name)s") % {"name": entry},
            intro=_("They keep their results, and forfeit every match that is left."),
            submit=_("Withdraw"),
        )

    def disqualify(self, request: HttpRequest, entry: Entry) -> HttpResponse:
        return self._remove(
            request,
            entry,
            disqualify=True,
            title=_("Disqualify %(name)s") % {"name": entry},
            intro=_("They forfeit every match that is left, rank last and win no prize."),
            submit=_("Disqualify"),
        )

    def reinstate(self, request: HttpRequest, entry: Entry) -> HttpResponse:
        if not entry.has_left:
            return redirect(desk_url(entry.tournament_id))
        return self.confirm_preview(
            request,
            entry.tournament,
            previews.preview_return(progress_of(entry.tournament), entry=entry),
            forms.Form(request.POST or None),
            lambda seen: amending.reinstate(entry=entry, by=user_of(request), seen=seen),
            title=_("Reinstate %(name)s") % {"name": entry},
            intro=_("The matches that they forfeited are open again."),
            submit=_("Reinstate"),
        )

    def _remove(
        self, request: HttpRequest, entry: Entry, *, disqualify: bool, **words: str
    ) -> HttpResponse:
        if not entry.is_in_draw:
            return redirect(desk_url(entry.tournament_id))
        progress, form = progress_of(entry.tournament), ReasonForm(request.POST or None)

        def act(seen: int) -> None:
            reason, by = form.cleaned_data["reason"], user_of(request)
            amending.remove_entrant(
                entry=entry, disqualify=disqualify, reason=reason, by=by, seen=seen
            )

        preview = previews.preview_departure(progress, entry=entry, disqualify=disqualify)
        return self.confirm_preview(
            request, entry.tournament, preview, form, act, danger=True, **words
        )

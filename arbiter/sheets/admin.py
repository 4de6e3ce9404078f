"""Approving sheets, and safe zones."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from arbiter.bench.forms import players_of
from arbiter.bench.services import give_sheet
from arbiter.duels.selectors.listings import sheets_faced_by
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import MAX_OF_A_KIND, Need, on_dashboard
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.refusals import refusals_as_messages
from arbiter.sheets.approvals import approve_sheet, rest_sheet, send_back_sheet
from arbiter.sheets.models import Sheet
from arbiter.sheets.portraits import take_down_portrait
from arbiter.sheets.profiles import take_down_profile
from arbiter.sheets.selectors import Review, review_of
from arbiter.visitors import Visitor, user_of, visitor_of


class VerdictForm(forms.Form):
    submitted_at = forms.DateTimeField(widget=forms.HiddenInput)
    remark = forms.CharField(
        label=_("If you send it back, what should change?"),
        required=False,
        max_length=2_000,
        widget=forms.Textarea({"rows": 3}),
    )


class GiveSheetForm(forms.Form):
    def __init__(self, data: Any, *, sheet: Sheet) -> None:
        super().__init__(data)
        players = players_of(sheet.chronicle)
        self.fields["player"] = forms.ModelChoiceField(players, label=_("Give the sheet to"))


def _review(sheet: Sheet, visitor: Visitor) -> Review:
    return review_of(sheet, is_whole=not sheets_faced_by(visitor.user).contains(sheet))


@on_dashboard(_("Sheets to approve"), icon="badge", position=60)
def sheets_to_approve(visitor: Visitor) -> Iterator[Need]:
    waiting = in_chronicles_run_by(visitor, Sheet.objects.exclude(submitted_at=None))
    for sheet in waiting.select_related("chronicle", "owner").order_by("submitted_at")[
        :MAX_OF_A_KIND
    ]:
        if sheet.approved is None:
            news = gettext("New sheet")
        else:
            news = "; ".join(map(str, _review(sheet, visitor).changes)) or gettext("Changed")
        url = reverse("admin:sheets_sheet_change", args=[sheet.pk])
        yield Need(f"{sheet} ({sheet.owner or '–'}, {sheet.chronicle})", url, news)


@admin.register(Sheet)
class SheetAdmin(ChronicleAdmin):
    section, icon, position = Section.PLAY, "badge", 60
    can_add = can_change = False
    fields = ["name"]
    list_display = ["name", "owner", "game", "chronicle", "standing"]
    list_filter = ["chronicle"]
    list_select_related = ["owner", "chronicle"]
    search_fields = ["name", "owner__username"]
    actions = ["rest", "take_down_portraits", "take_down_profiles"]

    @admin.display(description=_("Game"), ordering="system")
    def game(self, sheet: Sheet) -> str:
        return sheet.game.name

    @admin.display(description=_("Standing"), ordering="submitted_at")
    def standing(self, sheet: Sheet) -> str:
        if sheet.needs_repair:
            return gettext("Needs repair")
        if sheet.submitted_at:
            return gettext("Awaits approval")
        return gettext("Sent back") if sheet.remark else gettext("Approved")

    @admin.action(description=_("Safe zone: clear what earlier duels carried over"))
    def rest(self, request: HttpRequest, sheets: QuerySet[Sheet]) -> None:
        count = sum(rest_sheet(sheet=sheet, by=user_of(request)) for sheet in sheets)
        told = ngettext("%d character has rested.", "%d characters have rested.", count) % count
        messages.success(request, told if count else gettext("Nobody needed a rest."))

    @admin.action(description=_("Take down the portraits"))
    def take_down_portraits(self, request: HttpRequest, sheets: QuerySet[Sheet]) -> None:
        for sheet in sheets.exclude(portrait_key="", former_portraits=None):
            take_down_portrait(sheet=sheet, by=user_of(request))
        messages.success(request, gettext("These sheets now have no portrait."))

    @admin.action(description=_("Take down the profiles"))
    def take_down_profiles(self, request: HttpRequest, sheets: QuerySet[Sheet]) -> None:
        for sheet in sheets:
            take_down_profile(sheet=sheet, by=user_of(request))
        messages.success(request, gettext("These sheets now have no profile."))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        sheet = self.row(request, object_id)
        if "rest" in request.POST:
            self.rest(request, Sheet.objects.filter(pk=sheet.pk))
            return redirect(request.path)
        if "take_down_profile" in request.POST:
            self.take_down_profiles(request, Sheet.objects.filter(pk=sheet.pk))
            return redirect(request.path)
        give_form = GiveSheetForm(request.POST if "give" in request.POST else None, sheet=sheet)
        if give_form.is_bound:
            self._give(request, sheet, give_form)
            return redirect(request.path)
        version = sheet.submitted_at and sheet.submitted_at.isoformat()
        form = VerdictForm(request.POST or None, initial={"submitted_at": version})
        if form.is_valid():
            with refusals_as_messages(request):
                self._decide(request, sheet, **form.cleaned_data)
                return redirect("admin:index")
            form = VerdictForm(initial=form.cleaned_data | {"submitted_at": version})
        context = {
            "title": sheet.name,
            "original": sheet,
            "review": _review(sheet, visitor_of(request)),
            "form": form,
            "give_form": give_form,
        }
        return self.page(request, "panel/sheet.html", context)

    def _give(self, request: HttpRequest, sheet: Sheet, form: GiveSheetForm) -> None:
        if not form.is_valid():
            messages.error(request, gettext("Choose one of the chronicle's players."))
            return
        with refusals_as_messages(request):
            give_sheet(sheet=sheet, by=user_of(request), **form.cleaned_data)
            messages.success(request, gettext("%(name)s has a player.") % {"name": sheet})

    def _decide(self, request: HttpRequest, sheet: Sheet, remark: str, **version: Any) -> None:
        if "approve" in request.POST:
            approve_sheet(sheet=sheet, by=user_of(request), **version)
            messages.success(request, gettext("%(name)s is approved.") % {"name": sheet})
        else:
            send_back_sheet(sheet=sheet, by=user_of(request), remark=remark, **version)
            messages.success(request, gettext("%(name)s is sent back.") % {"name": sheet})

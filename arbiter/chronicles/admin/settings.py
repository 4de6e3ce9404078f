"""A chronicle's settings, house rules and default options."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.archives.departures import delete_chronicle
from arbiter.chronicles.admin.publicity import SettingsForm, must_ask
from arbiter.chronicles.models import Chronicle
from arbiter.chronicles.services import set_default_options
from arbiter.pages.rulebooks import game_or_404
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.sidebar import Section
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.sheets.approvals import waive_approvals
from arbiter.specforms import SpecForm
from arbiter.visitors import user_of, visitor_of


@admin.register(Chronicle)
class SettingsAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "auto_stories", 10
    can_add = False
    form = SettingsForm
    list_display = ["name", "is_public", "approves_sheets"]
    search_fields = ["name"]
    readonly_fields = ["options"]
    fieldsets = [
        (None, {"fields": ["name", "description"]}),
        (_("Access"), {"fields": ["is_public", "is_listed", "players_invite", "approves_sheets"]}),
        (_("Rules"), {"fields": ["house_rules", "options"]}),
    ]

    @admin.display(description=_("Default options"))
    def options(self, chronicle: Chronicle) -> str:
        links = (
            (reverse("admin:chronicles_chronicle_options", args=[chronicle.pk, game.id]), game.name)
            for game in chronicle.games()
            if game.options_form().sections
        )
        return format_html_join("", '<a class="panel-link" href="{}">{}</a>', links)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj and request.POST and must_ask(obj, is_public="is_public" in request.POST):
            return [(_("Do its duels follow?"), {"fields": ["duels"]}), *fieldsets]
        return fieldsets

    def save_model(self, request: HttpRequest, obj: Chronicle, form: Any, change: bool) -> None:
        obj.save(update_fields=set(form.changed_data) - {"duels"})
        form.move_duels()
        if "approves_sheets" in form.changed_data and not obj.approves_sheets:
            waive_approvals(chronicle=obj)

    def has_delete_permission(self, request: HttpRequest, obj: Chronicle | None = None) -> bool:
        return obj is not None and may(visitor_of(request), Can.OWN, obj)

    def delete_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        chronicle = self.row(request, object_id)
        if not self.has_delete_permission(request, chronicle):
            raise PermissionDenied
        if request.method == "POST":
            with refusals_as_messages(request):
                delete_chronicle(chronicle=chronicle)
                messages.success(request, gettext("%(name)s is deleted.") % {"name": chronicle})
                return redirect("pages:front")
        context = {
            "title": gettext("Delete %(name)s?") % {"name": chronicle},
            "intro": gettext("Every member's sheets go with it. This cannot be undone."),
            "submit": gettext("Delete"),
            "danger": True,
            "back": reverse("admin:chronicles_chronicle_change", args=[chronicle.pk]),
            "original": chronicle,
        }
        return self.page(request, "panel/form.html", context)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.options_view)
        route = "<int:object_id>/options/<slug:system>/"
        return [path(route, view, name="chronicles_chronicle_options"), *super().get_urls()]

    def options_view(self, request: HttpRequest, object_id: int, system: str) -> HttpResponse:
        chronicle = self.row(request, object_id)
        game = game_or_404(system, chronicle)
        back = reverse("admin:chronicles_chronicle_change", args=[chronicle.pk])
        current = chronicle.default_options.get(game.id)
        form = SpecForm(game.options_form(), request.POST or None, initial_json=current)
        if form.is_valid():
            with refusals_on(form):
                set_default_options(
                    chronicle=chronicle, system=game.id, options=form.filled, by=user_of(request)
                )
                messages.success(request, gettext("New duels will start from these options."))
                return redirect(back)
        context = {
            "title": gettext("Default options: %(game)s") % {"game": game.name},
            "intro": gettext("Each new challenge starts from these. Duels under way keep theirs."),
            "form": form,
            "back": back,
            "original": chronicle,
        }
        return self.page(request, "panel/form.html", context)

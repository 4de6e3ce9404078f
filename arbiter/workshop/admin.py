"""The panel lists definitions and proposals; they are worked on in the workshop's own pages."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import Definition
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import MAX_OF_A_KIND, Need, on_dashboard
from arbiter.panel.scope import chronicles_run_by, in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.visitors import Visitor, visitor_of
from arbiter.workshop.selectors import changes_proposed
from rules.core.registry import is_designed


@on_dashboard(_("Keywords and powers to approve"), icon="handyman", position=65)
def proposals(visitor: Visitor) -> Iterator[Need]:
    waiting = in_chronicles_run_by(visitor, Definition.objects.proposals())
    for each in waiting.select_related("author", "chronicle").order_by("pk")[:MAX_OF_A_KIND]:
        dropped, added = changes_proposed(each)
        was = [gettext("No longer: %(words)s") % {"words": words} for words in dropped]
        text = f"{each} ({each.author or '–'}, {each.chronicle})"
        yield Need(text, reverse("workshop:review", args=[each.pk]), " ".join([*added, *was]))


@admin.register(Definition)
class DefinitionAdmin(ChronicleAdmin):
    section, icon, position = Section.PLAY, "handyman", 70
    can_change = False
    fields = ["name"]
    list_display = ["name", "kind", "chronicle", "author", "standing"]
    list_filter = ["chronicle"]
    list_select_related = ["chronicle", "author"]
    search_fields = ["name"]

    @admin.display(description=_("Standing"))
    def standing(self, definition: Definition) -> str:
        if definition.proposed is None:
            return gettext("Approved") if definition.approved else gettext("Not in play")
        return gettext("Draft") if is_designed(definition.system) else gettext("Awaits approval")

    def add_view(self, request: HttpRequest, *args: Any) -> HttpResponse:
        chronicles = chronicles_run_by(visitor_of(request))[:MAX_OF_A_KIND]
        if len(chronicles) == 1:
            return redirect("workshop:index", chronicles[0].pk)
        context = {"title": gettext("Which workshop?"), "chronicles": chronicles}
        return self.page(request, "workshop/panel_new.html", context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        row = self.row(request, object_id)
        return redirect("workshop:design" if is_designed(row.system) else "workshop:review", row.pk)

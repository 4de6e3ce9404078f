"""Answering those who ask to join."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.models import JoinRequest
from arbiter.chronicles.newcomers import answer_request
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import MAX_OF_A_KIND, Need, on_dashboard
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.visitors import Visitor, user_of


@on_dashboard(_("Requests to join"), icon="person_add", position=55)
def waiting_requests(visitor: Visitor) -> Iterator[Need]:
    waiting = JoinRequest.objects.filter(status=JoinRequest.Status.WAITING)
    rows = in_chronicles_run_by(visitor, waiting).select_related("user", "chronicle")
    for each in rows[:MAX_OF_A_KIND]:
        yield Need(str(each.user), each.panel_url, str(each.chronicle))


@admin.register(JoinRequest)
class JoinRequestAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "person_add", 25
    can_add = can_change = False
    fields = list_display = ["user", "chronicle", "status", "created_at"]
    list_filter = ["chronicle", "status"]
    list_select_related = ["user", "chronicle"]
    search_fields = ["user__username"]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        row = self.row(request, object_id)
        back = reverse("admin:chronicles_joinrequest_changelist")
        if answer := request.POST.get("answer"):
            answer_request(join_request=row, by=user_of(request), admit=answer == "admit")
            return redirect(back)
        context = {"title": str(row), "original": row, "back": back}
        return self.page(request, "panel/join_request.html", context)

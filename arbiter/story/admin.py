"""Reported posts in the panel."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from arbiter.bench.reports import take_down
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import MAX_OF_A_KIND, Need, on_dashboard
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.story.models import ReportedPost
from arbiter.story.services.reporting import close_report
from arbiter.visitors import Visitor, user_of, visitor_of


def reports_for(visitor: Visitor) -> QuerySet[ReportedPost]:
    if visitor.user is None:
        return ReportedPost.objects.none()
    readable = ReportedPost.objects.open_to(visitor.user).select_related("chronicle", "author")
    # Nobody runs the practice chronicle, so the panel's usual scope would hide its reports.
    return readable if visitor.user.is_superuser else in_chronicles_run_by(visitor, readable)


@on_dashboard(_("Reported posts"), icon="flag", position=22)
def open_reports(visitor: Visitor) -> Iterator[Need]:
    for each in reports_for(visitor).filter(outcome=ReportedPost.Outcome.OPEN)[:MAX_OF_A_KIND]:
        yield Need(str(each), each.panel_url, str(each.chronicle))


@admin.register(ReportedPost)
class ReportedPostAdmin(ChronicleAdmin):
    section, icon, position = Section.PLAY, "flag", 60
    can_add = can_change = False
    fields = list_display = ["kind", "author", "chronicle", "outcome", "created_at"]
    list_filter = ["chronicle", "outcome"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReportedPost]:
        return reports_for(visitor_of(request))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        reported, by = self.row(request, object_id), user_of(request)
        back = reverse("admin:story_reportedpost_changelist")
        if "take_down" in request.POST:
            take_down(reported=reported, by=by)
        elif "dismiss" in request.POST:
            close_report(reported=reported, by=by, outcome=ReportedPost.Outcome.DISMISSED)
        else:
            author = reported.chronicle.memberships.filter(user=reported.author_id).first()
            context = {"title": str(reported), "original": reported, "member": author}
            return self.page(request, "panel/report.html", context | {"back": back})
        return redirect(back)

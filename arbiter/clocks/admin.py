"""Paces, holidays and duels' clocks in the panel."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.contrib import admin, messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.chronicles.audit import record_audit_entry
from arbiter.clocks import services
from arbiter.clocks.forms import ExtensionForm, ReasonForm, TimingForm
from arbiter.clocks.models import TIMING_FIELDS, Clock, Holiday, Pace
from arbiter.clocks.selectors import in_words
from arbiter.duels.models import Seat
from arbiter.duels.selectors.deadlines import absent_seats, late_seats, seat_times
from arbiter.duels.services import deadlines
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import MAX_OF_A_KIND, Need, on_dashboard
from arbiter.panel.scope import in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import Visitor, user_of, visitor_of

MAX_LATE_SEATS = 4 * MAX_OF_A_KIND  # a row may name several


@on_dashboard(_("Late players"), icon="alarm", position=40)
def late_players(visitor: Visitor) -> Iterator[Need]:
    """Those for whom an overdue duel waits, and then those who missed their last deadline."""
    is_late, is_absent = Q(pk__in=late_seats()), Q(pk__in=absent_seats())
    seats = (
        in_chronicles_run_by(visitor, Seat.objects.filter(is_late | is_absent))
        .annotate(is_late=is_late, is_absent=is_absent)
        .select_related("duel__clock", "timekeeping")
        .order_by("-is_late", "duel", "pk")[:MAX_LATE_SEATS]
    )
    for duel, late in groupby((seat for seat in seats if seat.is_late), attrgetter("duel")):
        url = reverse("admin:clocks_clock_change", args=[duel.clock.pk])
        detail = gettext("Waiting for %(seats)s") % {"seats": ", ".join(map(str, late))}
        yield Need(str(duel), url, detail)
    for seat in (seat for seat in seats if seat.is_absent):
        url = reverse("admin:clocks_clock_change", args=[seat.duel.clock.pk])
        detail = gettext("%(seat)s missed the last deadline (%(count)d in all).")
        yield Need(str(seat.duel), url, detail % {"seat": seat, "count": seat.timekeeping.misses})


@on_dashboard(_("Paused clocks"), icon="pause_circle", position=80)
def paused_clocks(visitor: Visitor) -> Iterator[Need]:
    """Paused clocks, for the dashboard, since no deadline will call attention to them."""
    paused = Clock.objects.filter(deadline__isnull=False, paused_at__isnull=False)
    for clock in in_chronicles_run_by(visitor, paused).select_related("duel")[:MAX_OF_A_KIND]:
        assert clock.paused_at is not None
        url = reverse("admin:clocks_clock_change", args=[clock.pk])
        yield Need(str(clock.duel), url, gettext("Paused %s") % naturaltime(clock.paused_at))


@admin.register(Pace)
class PaceAdmin(ChronicleAdmin):
    section, icon, position = Section.CHRONICLE, "timer", 60
    can_delete = True
    fields = ["chronicle", "name", "is_usual", *TIMING_FIELDS]
    list_display = ["name", "chronicle", "timing", "is_usual"]

    @admin.display(description=_("Timing"))
    def timing(self, pace: Pace) -> str:
        return in_words(pace)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        own_zone = {"time_zone": timezone.get_current_timezone_name()}
        return own_zone | super().get_changeform_initial_data(request)

    def save_model(self, request: HttpRequest, pace: Pace, *args: Any) -> None:
        services.save_pace(pace=pace)


@admin.register(Holiday)
class HolidayAdmin(ChronicleAdmin):
    """Holidays in the panel.

    A holiday cannot be edited, and deleting one takes back no time that it has given.
    """

    section, icon, position = Section.CHRONICLE, "beach_access", 65
    can_change, can_delete = False, True
    fields = list_display = ["name", "chronicle", "begins", "ends"]

    def save_model(self, request: HttpRequest, holiday: Holiday, *args: Any) -> None:
        holiday.save()
        deadlines.observe_holiday(holiday=holiday)


@admin.register(Clock)
class ClockAdmin(ChronicleAdmin):
    section = None
    can_add = can_change = False
    fields = ["duel"]
    list_display = ["duel", "deadline"]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        clock = self.row(request, object_id)
        act = request.POST.get("act")
        forms: dict[str, Any] = {
            "extend": ExtensionForm(request.POST if act == "extend" else None, prefix="extend"),
            "pause": ReasonForm(request.POST if act == "pause" else None, prefix="pause"),
            "pace": TimingForm(request.POST if act == "pace" else None, like=clock),
        }
        may_rule = may(visitor_of(request), Can.RULE, clock.duel)
        if act and not may_rule:
            raise PermissionDenied
        if act == "resume" or (act in forms and forms[act].is_valid()):
            with refusals_as_messages(request):
                self._act(request, clock, act, forms.get(act))
            return redirect(request.path)
        context = {
            "title": gettext("The clock of %(duel)s") % {"duel": clock.duel},
            "clock": clock,
            "pace": in_words(clock),
            "seat_times": seat_times(clock),
            "changes": clock.changes.all()[:MAX_OF_A_KIND],
            "forms": forms if may_rule else None,
        }
        return self.page(request, "clocks/panel.html", context)

    def _act(self, request: HttpRequest, clock: Clock, act: str, form: Any) -> None:
        duel, by = clock.duel, user_of(request)
        words = {"by": by, **(form.cleaned_data if form else {})}
        if act == "extend":
            cause = gettext("%(by)s added %(hours)d h: “%(reason)s”") % words
            deadlines.extend(duel=duel, by=timedelta(hours=words["hours"]), cause=cause)
        elif act == "pause":
            cause = gettext("%(by)s paused the clock: “%(reason)s”") % words
            deadlines.pause(duel=duel, cause=cause, by_storyteller=True)
        elif act == "resume":
            cause = gettext("%(by)s ended the pause.") % words
            deadlines.resume(duel=duel, cause=cause, by_storyteller=True)
        else:
            cause = gettext("%(by)s changed the pace.") % words
            deadlines.set_clock(duel=duel, pace=form.instance, by=by)
        record_audit_entry(chronicle=duel.chronicle, by=by, text=f"{duel}: {cause}")
        messages.success(request, cause)

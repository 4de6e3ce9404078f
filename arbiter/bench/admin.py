"""Duels in the panel. It shows only what the public may see: rulings are made at the bench."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arbiter.bench.services import hide_prose
from arbiter.duels.models import Dispute, Duel, Order, Seat
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.selectors.juries import jury_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.steps import visible_step
from arbiter.duels.templatetags.seats import address_of
from arbiter.panel.base import ChronicleAdmin
from arbiter.panel.dashboard import MAX_OF_A_KIND, Need, on_dashboard
from arbiter.panel.scope import chronicles_run_by, in_chronicles_run_by
from arbiter.panel.sidebar import Section
from arbiter.permissions import Can, may
from arbiter.story.selectors.story import story_steps
from arbiter.visitors import Visitor, user_of, visitor_of
from rules.core.events import Part


def at_the_bench(visitor: Visitor, duel: Duel, detail: str) -> Iterator[Need]:
    if may(visitor, Can.RULE, duel):
        yield Need(str(duel), reverse("bench:bench", args=[duel.address]), detail)


@on_dashboard(_("Rounds held for review"), icon="pending_actions", position=10)
def held_steps(visitor: Visitor) -> Iterator[Need]:
    held = Duel.objects.with_seats().filter(status=Duel.Status.RUNNING, latest__gt=F("shown"))
    for duel in in_chronicles_run_by(visitor, held)[:MAX_OF_A_KIND]:
        yield from at_the_bench(visitor, duel, duel.asking_title)


@on_dashboard(_("Disputes"), icon="gavel", position=20)
def disputes(visitor: Visitor) -> Iterator[Need]:
    raised = Dispute.objects.filter(settled_at=None).select_related("seat__duel")
    for each in in_chronicles_run_by(visitor, raised)[:MAX_OF_A_KIND]:
        yield from at_the_bench(visitor, each.seat.duel, f"{each.seat}: {each.text}")


@on_dashboard(_("Duels to judge"), icon="balance", position=12)
def wanted_ballots(visitor: Visitor) -> Iterator[Need]:
    heard = Duel.objects.with_seats().filter(
        status=Duel.Status.RUNNING, hearings__step=F("asking_since")
    )
    for duel in in_chronicles_run_by(visitor, heard)[:MAX_OF_A_KIND]:
        jury = jury_of(duel)
        if jury and visitor.user in jury.judges and visitor.user in jury.awaited:
            yield Need(str(duel), reverse("duels:ballot", args=[duel.address]), duel.asking_title)


@on_dashboard(_("Your NPCs' moves"), icon="theater_comedy", position=15)
def npc_moves(visitor: Visitor) -> Iterator[Need]:
    asked = Seat.objects.filter(is_npc=True, is_asked=True, player=visitor.user)
    awaited = asked.exclude(pk__in=Order.objects.sealed().values("seat"))
    for seat in awaited.select_related("duel")[:MAX_OF_A_KIND]:
        url = f"{address_of(seat.duel, seat)}#desk"
        yield Need(str(seat.duel), url, f"{seat}: {seat.duel.asking_title}")


@on_dashboard(_("Seats that nobody plays"), icon="chair", position=45)
def empty_seats(visitor: Visitor) -> Iterator[Need]:
    empty = Seat.objects.filter(is_asked=True, player=None, guest_key_hash="", bot="")
    for seat in in_chronicles_run_by(visitor, empty).select_related("duel")[:MAX_OF_A_KIND]:
        if not seat.orders.sealed().exists():
            detail = gettext("%(seat)s needs an order or a player.") % {"seat": seat}
            yield from at_the_bench(visitor, seat.duel, detail)


@admin.register(Duel)
class DuelAdmin(ChronicleAdmin):
    section, icon, position = Section.PLAY, "swords", 10
    can_change = False
    fields = ["title"]
    list_display = ["__str__", "chronicle", "game", "status", "asking_title"]
    list_filter = ["chronicle", "status"]
    list_select_related = ["chronicle"]
    search_fields = ["title"]

    @admin.display(description=_("Game"), ordering="system")
    def game(self, duel: Duel) -> str:
        return duel.game.name

    def add_view(self, request: HttpRequest, *args: Any) -> HttpResponse:
        chronicles = chronicles_run_by(visitor_of(request))[:MAX_OF_A_KIND]
        context = {"title": gettext("A new duel"), "chronicles": chronicles}
        return self.page(request, "bench/panel_new.html", context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any) -> HttpResponse:
        duel = self.row(request, object_id)
        if request.method == "POST":
            self._moderate(request, duel)
            return redirect(request.path)
        prose = [
            (step, event)
            for step in story_steps(duel)
            for event in [*step.events, *(each.event for each in step.revealed)]
            if event.part is Part.PROSE
        ]
        context = {
            "title": str(duel),
            "original": duel,
            "snapshot": Snapshot(duel),
            "clock": clock_of(duel),
            "may_rule": may(visitor_of(request), Can.RULE, duel),
            "prose": prose[::-1],
        }
        return self.page(request, "bench/panel_duel.html", context)

    def _moderate(self, request: HttpRequest, duel: Duel) -> None:
        number = request.POST.get("step", "")
        shown = duel.steps.filter(number__lte=duel.shown)
        step = get_object_or_404(shown, number=number if number.isdecimal() else -1)
        speakers = {event.seat for event in visible_step(step).prose}  # a judge has no seat
        speakers |= {seat.name for seat in duel.seats.all()}
        named = speakers & {request.POST.get("seat", "")}
        hidden = {*step.hidden_prose}
        seats = hidden | named if "hide" in request.POST else hidden - named
        hide_prose(step=step, by=user_of(request), seats=seats)

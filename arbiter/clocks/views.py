from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from arbiter.clocks.models import Offer
from arbiter.clocks.selectors import in_words
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.selectors.deadlines import clock_of, seat_times
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.ways_out import EMPTY_SEAT_WAIT, FAIR_WAIT, Wait, ways_out
from arbiter.duels.services import offers, unblocking
from arbiter.guards import permit
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import seat_of, visitor_of

CHANGES_SHOWN = 100


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def clock(request: HttpRequest, duel: Duel) -> HttpResponse:
    found, seat = clock_of(duel), visitor_of(request).seat_in(duel)
    made = list(Offer.objects.filter(seat__duel=duel).select_related("seat"))
    context: dict[str, Any] = {
        "duel": duel,
        "seat": seat,
        "is_fighting": seat is not None and seat in Snapshot(duel).fighting,
        "clock": found,
        "pace": in_words(found) if found else "",
        "seat_times": seat_times(found) if found and found.is_timed else (),
        "changes": found.changes.all()[:CHANGES_SHOWN] if found else (),
        "offers": [
            (kind, [each.seat for each in made if each.kind == kind])
            for kind in offers.possible_offers(duel)
        ],
    }
    if seat and duel.status == Duel.Status.RUNNING:
        context |= {
            "calls": Wait(duel).calls,
            "ways": [w for w in ways_out(duel) if w.seat == seat and w.act in unblocking.ACTS],
            "fair_wait": FAIR_WAIT,
            "empty_seat_wait": EMPTY_SEAT_WAIT,
        }
    return render(request, "clocks/clock.html", context)


@require_POST
@permit(Can.FIGHT, duel=find_duel)
def offer(request: HttpRequest, duel: Duel) -> HttpResponse:
    seat = seat_of(request, duel)
    with refusals_as_messages(request):
        if "resume" in request.POST:
            offers.end_pause(seat=seat)
        elif request.POST.get("withdraw") in Offer.Kind.values:
            offers.withdraw_offer(seat=seat, kind=request.POST["withdraw"])
        else:
            offers.make_offer(seat=seat, kind=request.POST.get("make", ""))
    return redirect("clocks:clock", duel.address)


@require_POST
@permit(Can.FIGHT, duel=find_duel)
def way_out(request: HttpRequest, duel: Duel) -> HttpResponse:
    with refusals_as_messages(request):
        act = request.POST.get("act", "")
        unblocking.take_way_out(duel=duel, seat=seat_of(request, duel), act=act)
    return redirect(duel)

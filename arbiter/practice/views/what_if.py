"""Trying an order before sealing it. Nothing is stored but the player's own draft."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.order_forms import current_form_state
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.services.sealing import check_is_asked
from arbiter.duels.views.orders import step_of
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.practice.forms import guesses_in
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import seat_of
from rules.core.refusals import Refused


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.FIGHT, duel=find_duel)
@limited("what_if")
def what_if(request: HttpRequest, duel: Duel) -> HttpResponse:
    with refusals_as_messages(request, messages.WARNING):
        return _try_out(request, Desk(duel, seat_of(request, duel)))
    return redirect(duel)


def _try_out(request: HttpRequest, desk: Desk) -> HttpResponse:
    duel = desk.duel
    check_is_asked(duel, desk.seat, step_of(request) if request.POST else duel.next_step)
    form_state = current_form_state(desk)
    if form_state.order is None or form_state.problems or form_state.appraisal.refusals:
        raise Refused(_("Write an order that the rules allow, and then try it out."))
    supposition = desk.suppose(form_state.order, attempt=_attempt(request))
    guesses = guesses_in(supposition, request.POST)
    orders = {guess.rival: guess.order for guess in guesses if guess.order is not None}
    context = {
        "duel": duel,
        "snapshot": Snapshot(duel, desk.seat),
        "facts": form_state.appraisal.facts,
        "guesses": guesses,
        "attempt": supposition.attempt,
        "supposed": supposition.result(orders) if len(orders) == len(guesses) else None,
    }
    return render(request, "practice/what_if.html", context)


def _attempt(request: HttpRequest) -> int:
    attempt = request.POST.get("attempt", "")
    return int(attempt) if attempt.isdecimal() and len(attempt) < 9 else 1

"""Trying an order before sealing it. Nothing of the duel changes but the player's own draft."""

from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel, Seat
from arbiter.duels.order_forms import current_form_state
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.services.sealing import check_is_asked
from arbiter.duels.views.orders import step_of
from arbiter.guards import permit
from arbiter.keys import hash_of
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.practice.forms import guesses_in
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import seat_of
from rules.core.refusals import Refused

MAX_GUESS_LENGTH = 200_000
GUESS_KEPT_SECONDS = 60 * 60


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.FIGHT, duel=find_duel)
@limited("what_if")
def what_if(request: HttpRequest, duel: Duel) -> HttpResponse:
    seat = seat_of(request, duel)
    with refusals_as_messages(request, messages.WARNING):
        check_is_asked(duel, seat, step_of(request) if request.POST else duel.next_step)
        if request.POST:
            return redirect(f"{request.path}?guess={_keep_guess(seat, request.POST)}#supposed")
        kept = cache.get(_cache_key(seat, request.GET.get("guess", "")))
        return _try_out(request, Desk(duel, seat), QueryDict(kept))
    return redirect(duel)


def _keep_guess(seat: Seat, sent: QueryDict) -> str:
    """Give a guess an address, so that Back and reload need not send the form again."""
    guess = sent.urlencode()
    if len(guess) > MAX_GUESS_LENGTH:
        raise BadRequest
    name = hash_of(guess)[:16]
    cache.set(_cache_key(seat, name), guess, GUESS_KEPT_SECONDS)
    return name


def _cache_key(seat: Seat, name: str) -> str:
    return f"guess:{hash_of(repr((seat.pk, seat.holder, seat.duel.next_step, name)))}"


def _try_out(request: HttpRequest, desk: Desk, sent: QueryDict) -> HttpResponse:
    duel = desk.duel
    form_state = current_form_state(desk)
    if form_state.legal_order is None:
        raise Refused(_("Write an order that the rules allow, and then try it out."))
    supposition = desk.rules.suppose(form_state.legal_order, attempt=_attempt(sent))
    guesses = guesses_in(supposition, sent)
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


def _attempt(sent: QueryDict) -> int:
    attempt = sent.get("attempt", "")
    return int(attempt) if attempt.isdecimal() and len(attempt) < 9 else 1

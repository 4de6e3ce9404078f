"""The order form's address, which leads to each thing that the form does, and sealing."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from arbiter.duels.addresses import find_bare_duel, find_duel
from arbiter.duels.models import Duel, Order
from arbiter.duels.order_forms import read_typed
from arbiter.duels.posted_orders import PostedOrder
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.seat_rules import SeatRules
from arbiter.duels.services.drafts import Outcome
from arbiter.duels.services.sealing import (
    check_is_asked,
    order_sealed_for,
    seal_order,
    withdraw_order,
)
from arbiter.duels.views.desk import form_to_change, render_desk, to_desk
from arbiter.duels.views.drafts import autosave, posted_in, save_form, save_form_if_sent
from arbiter.duels.views.duel import render_duel
from arbiter.duels.views.expired_logins import keep_order_across_login, recover_order
from arbiter.duels.views.pastes import fill_in
from arbiter.editor import mark_saved
from arbiter.guards import HtmxRequest, permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import seat_of, visitor_of
from rules.core.refusals import Refused


@require_http_methods(["GET", "POST"])
@never_cache
@keep_order_across_login
@permit(Can.FIGHT, duel=find_bare_duel)
@limited("orders", only_posts=True)
def order(request: HtmxRequest, duel: Duel) -> HttpResponse:
    if not duel.has_begun:
        return redirect(duel)
    desk = Desk(duel, seat_of(request, duel))
    if request.method == "GET":
        return render_desk(request, desk) if request.htmx else _open(request, desk)
    posted = posted_in(request)
    if request.htmx:
        in_place = _seal_in_place if posted.get("intent") == "seal" else autosave
        return in_place(request, desk, posted)
    press = {"seal": _seal, "paste": _paste}.get(posted.intent, _check)
    try:
        response = press(request, desk, posted)
    except Refused as refused:
        response = _too_late(request, duel, posted, str(refused))
    return mark_saved(request, response)


@require_POST
@permit(Can.FIGHT, duel=find_duel)
@limited("orders", only_posts=True)
def withdraw(request: HtmxRequest, duel: Duel) -> HttpResponse:
    desk, posted = Desk(duel, seat_of(request, duel)), posted_in(request)
    save_form_if_sent(desk, posted)
    with refusals_as_messages(request):
        withdraw_order(seat=desk.seat, step=posted.origin.step)
    return mark_saved(request, to_desk(duel))


def step_of(request: HttpRequest) -> int:
    """The step that a form was shown for. Anything unreadable is simply stale."""
    return posted_in(request).origin.step


def _open(request: HtmxRequest, desk: Desk) -> HttpResponse:
    recover_order(request, desk)
    form_state = form_to_change(request, desk)
    return render_duel(request, desk.duel, form_state) if form_state else to_desk(desk.duel)


def _seal(request: HtmxRequest, desk: Desk, posted: PostedOrder) -> HttpResponse:
    sealed = _seal_if_legal(request, desk, posted)
    if sealed is None:
        return _check(request, desk, posted)
    # The last to seal is taken to the result, and not past it to the next form.
    is_waiting = Order.objects.sealed().filter(pk=sealed.pk, seat__duel__complete_at=None).exists()
    return to_desk(desk.duel) if is_waiting else redirect(f"{desk.duel.get_absolute_url()}#table")


def _seal_in_place(request: HtmxRequest, desk: Desk, posted: PostedOrder) -> HttpResponse:
    """The new desk, for the page's script. Unless it hears "sealed", it sends the form as usual."""
    with suppress(Refused):
        if posted.intent == "seal" and _seal_if_legal(request, desk, posted):
            duel = find_bare_duel(desk.duel.address)  # as it is now
            response = render_desk(request, Desk(duel, seat_of(request, duel)))
            response["Draft-Outcome"] = "sealed"
            return response
    return HttpResponse(status=204)


def _seal_if_legal(request: HtmxRequest, desk: Desk, posted: PostedOrder) -> Order | None:
    duel, seat, origin, rules = desk.duel, desk.seat, posted.origin, desk.rules
    if not duel.is_asking_for(origin.step) and order_sealed_for(duel, seat, origin.step):
        # Perhaps a second tap, after the step was played. Only its own form can read it.
        rules = SeatRules(duel, seat, origin.step)
    else:
        check_is_asked(duel, seat, origin.step)
    content = read_typed(rules, posted.typed, posted.prose).legal_order
    if content is None:
        return None
    by = visitor_of(request).user
    return seal_order(
        seat=seat, step=origin.step, content=content, by=by, entropy=posted.entropy, origin=origin
    )


def _paste(request: HtmxRequest, desk: Desk, posted: PostedOrder) -> HttpResponse:
    check_is_asked(desk.duel, desk.seat, posted.origin.step)
    return fill_in(request, desk, posted)


def _check(request: HtmxRequest, desk: Desk, posted: PostedOrder) -> HttpResponse:
    """Save the form and show it again, or go on to "What if" with an order that is legal."""
    check_is_asked(desk.duel, desk.seat, posted.origin.step)
    form_state, saved = save_form(desk, posted)
    if form_state is None or saved.outcome is Outcome.STALE:
        return to_desk(desk.duel)
    if posted.intent == "try" and form_state.legal_order is not None:
        return redirect("practice:what_if", desk.duel.address)
    form_state.was_refused = posted.intent in ("seal", "try")
    return render_duel(request, desk.duel, form_state)


def _too_late(request: HtmxRequest, duel: Duel, posted: PostedOrder, why: str) -> HttpResponse:
    seat = seat_of(request, duel)
    duel = find_duel(duel.address)  # as it is now
    save_form(Desk(duel, seat), posted)
    response = render_duel(request, duel, too_late=why)
    response.status_code = 409
    return response

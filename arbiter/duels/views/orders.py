"""Writing, sealing and withdrawing an order."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.order_forms import OrderFormState, Typed, read_pasted, read_typed, typed_in
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.sealing import (
    TooLate,
    autosave,
    check_is_asked,
    save_draft,
    seal_order,
    withdraw_order,
)
from arbiter.duels.views.duel import desk_context, render_duel
from arbiter.guards import HtmxRequest, permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.visitors import seat_of, visitor_of
from rules.core.refusals import Refused

UNSENT_ORDER = "unsent_order"
MAX_TYPED_BYTES = 200_000


def keep_order_across_login(
    view: Callable[..., HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """An order sent with an expired login waits in the session until the player is back."""

    @wraps(view)
    def keeping(request: HtmxRequest, duel: str) -> HttpResponseBase:
        if request.method == "POST" and len(request.POST.urlencode()) > MAX_TYPED_BYTES:
            raise BadRequest
        response = view(request, duel=duel)
        visitor = visitor_of(request)
        if request.method == "POST" and not visitor.user and not visitor.seat_in(find_duel(duel)):
            unsent = {"address": duel, "step": step_of(request), "typed": typed_in(request.POST)}
            request.session[UNSENT_ORDER] = unsent
        return response

    return keeping


@require_http_methods(["GET", "POST"])
@never_cache
@keep_order_across_login
@permit(Can.FIGHT, duel=find_duel)
@limited("orders", only_posts=True)
def order(request: HtmxRequest, duel: Duel) -> HttpResponse:
    seat = seat_of(request, duel)
    if not duel.has_begun:
        return redirect(duel)
    if request.method == "POST":
        return _receive(request, Desk(duel, seat), step_of(request), typed_in(request.POST))
    if request.htmx:
        return render(request, "duels/desk.html", {"duel": duel, **desk_context(duel, seat)})
    unsent = request.session.pop(UNSENT_ORDER, None)
    if unsent and unsent["address"] == duel.address:
        _save(Desk(duel, seat), unsent["step"], unsent["typed"])
        messages.warning(
            request, _("Your order was kept while you logged in. It is not sealed yet.")
        )
    return _to_desk(duel)


@require_POST
@permit(Can.FIGHT, duel=find_duel)
@limited("orders", only_posts=True)
def withdraw(request: HtmxRequest, duel: Duel) -> HttpResponse:
    with refusals_as_messages(request):
        withdraw_order(seat=seat_of(request, duel), step=step_of(request))
    return _to_desk(duel)


def _receive(request: HtmxRequest, desk: Desk, step: int, typed: Typed) -> HttpResponse:
    duel, intent = desk.duel, request.POST.get("intent")
    try:
        check_is_asked(duel, desk.seat, step)
    except TooLate as late:
        return _too_late(request, duel, step, typed, str(late))
    if "pasted" in typed:
        return _fill_in(request, desk, step, request.POST["pasted"])
    form_state = read_typed(desk, typed)
    if intent == "seal" and form_state.order is not None and not form_state.problems:
        try:
            seal_order(
                seat=desk.seat,
                step=step,
                content=form_state.order,
                by=visitor_of(request).user,
                entropy=_entropy(request),
            )
        except Refused as refused:
            return _too_late(request, find_duel(duel.address), step, typed, str(refused))
        return _after_sealing(duel, desk.seat)
    if request.htmx:
        return _autosave(request, desk, step, form_state, typed)
    save_draft(seat=desk.seat, step=step, order=form_state.order, typed=typed)
    if intent == "try" and form_state.order is not None and not form_state.problems:
        return redirect("practice:what_if", duel.address)
    form_state.was_refused = intent in ("seal", "try")
    return render_duel(request, duel, form_state)


def _autosave(
    request: HtmxRequest, desk: Desk, step: int, form_state: OrderFormState, typed: Typed
) -> HttpResponse:
    seal_seen = request.POST.get("seal_seen", "")
    try:
        autosave(
            seat=desk.seat, step=step, seal_seen=seal_seen, order=form_state.order, typed=typed
        )
    except TooLate:
        return render(request, "duels/appraisal.html", {"form_state": form_state})
    return render(request, "duels/appraisal.html", {"form_state": form_state, "saved": True})


def _fill_in(request: HtmxRequest, desk: Desk, step: int, pasted: str) -> HttpResponse:
    form_state = read_pasted(desk, pasted)
    if form_state.order is not None:
        save_draft(seat=desk.seat, step=step, order=form_state.order)
    return render_duel(request, desk.duel, form_state)


def _too_late(request: HtmxRequest, duel: Duel, step: int, typed: Typed, why: str) -> HttpResponse:
    if request.htmx:
        return HttpResponse(status=204)
    desk = Desk(duel, seat_of(request, duel))
    if desk.draft is None or not duel.is_asking_for(desk.draft.step):
        save_draft(seat=desk.seat, step=step, order=None, typed=typed)
    form_state = read_typed(desk, typed) if desk.is_asked else None
    response = render_duel(request, duel, form_state, too_late=why)
    response.status_code = 409
    return response


def _save(desk: Desk, step: int, typed: Typed) -> None:
    current = desk.is_asked and desk.duel.is_asking_for(step)
    written = read_typed(desk, typed).order if current else None
    save_draft(seat=desk.seat, step=step, order=written, typed=typed)


def _after_sealing(duel: Duel, seat: Seat) -> HttpResponse:
    """The last to seal would find the next form, having scrolled past the result."""
    sealed = Order.objects.sealed().filter(seat=seat, seat__duel__complete_at=None)
    return _to_desk(duel) if sealed.exists() else redirect(f"{duel.get_absolute_url()}#table")


def _to_desk(duel: Duel) -> HttpResponse:
    return redirect(f"{duel.get_absolute_url()}#desk")


def _entropy(request: HtmxRequest) -> str:
    return "".join(filter(str.isalnum, request.POST.get("entropy", "")[:200]))


def step_of(request: HttpRequest) -> int:
    """The step that the form was shown for. Anything unreadable is simply stale."""
    step = request.POST.get("step", "")
    return int(step) if step.isdecimal() and len(step) < 9 else 0

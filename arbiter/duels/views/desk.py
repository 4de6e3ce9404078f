"""Showing a player their desk: the order form, or the receipt."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arbiter.duels.models import Duel
from arbiter.duels.order_forms import OrderFormState, current_form_state
from arbiter.duels.selectors.desks import Desk, teammates_plans
from arbiter.duels.selectors.lessons import tutorial_of
from arbiter.editor import device_key


def desk_context(desk: Desk, form_state: OrderFormState | None = None) -> dict[str, Any]:
    """What duels/desk.html needs. Beside a sealed order, the form is built only if it is wanted."""
    duel, seat = desk.duel, desk.seat
    context = {
        "desk": desk,
        "tutorial": tutorial_of(duel),
        "device_key": device_key("draft", seat.pk, seat.holder),
    }
    if not desk.is_asked:
        return context
    if form_state is None and (desk.draft or not desk.sealed):
        form_state = current_form_state(desk)
    return context | {
        "form_state": None if duel.complete_at else form_state,
        "sealed": desk.rules.appraise(desk.sealed.content) if desk.sealed else None,
        "plans": teammates_plans(desk),
    }


def render_desk(request: HttpRequest, desk: Desk) -> HttpResponse:
    """The desk alone, for its script. Nothing, if the page says that it shows this one already."""
    shown = request.GET.get("asking"), request.GET.get("draft_seen")
    if shown[0] == desk.asking and shown[1] == (desk.draft.version if desk.draft else ""):
        return HttpResponse(status=204)
    context = desk_context(desk, form_to_change(request, desk))
    return render(request, "duels/desk.html", {"duel": desk.duel, **context})


def form_to_change(request: HttpRequest, desk: Desk) -> OrderFormState | None:
    return current_form_state(desk) if "change" in request.GET and desk.is_asked else None


def to_desk(duel: Duel) -> HttpResponse:
    return redirect(f"{duel.get_absolute_url()}#desk")

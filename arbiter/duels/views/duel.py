"""Watching a duel."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.order_forms import OrderFormState, current_form_state
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.steps import VisibleStep, visible_steps
from arbiter.duels.views.challenges import render_challenge
from arbiter.files import json_download
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of
from rules.core.script import write_script

STEPS_PER_PAGE = 12


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def duel_page(request: HttpRequest, duel: Duel) -> HttpResponse:
    return render_duel(request, duel) if duel.has_begun else render_challenge(request, duel)


def render_duel(
    request: HttpRequest,
    duel: Duel,
    form_state: OrderFormState | None = None,
    *,
    too_late: str = "",
) -> HttpResponse:
    visitor = visitor_of(request)
    seat = visitor.seat_in(duel)
    first = max(0, duel.next_step - STEPS_PER_PAGE)
    steps = visible_steps(duel, seat, first=first)
    fresh = max((i for i, step in enumerate(steps) if step.kind == Step.Kind.ORDERS), default=0)
    faces_bot = seat is not None and any(each.bot for each in duel.seats.all())
    if seat and faces_bot:
        fresh = min(fresh, _own_last_turn(seat, steps))
    context = {
        "duel": duel,
        "snapshot": Snapshot(duel, seat),
        "faces_bot": faces_bot,
        "latest_steps": steps[fresh:],
        "earlier_steps": steps[:fresh],
        "older": first - 1 if first else None,
        "too_late": too_late,
        "may_arrange": may(visitor, Can.ARRANGE, duel),
        "may_rule": may(visitor, Can.RULE, duel),
        **desk_context(duel, seat, form_state),
    }
    return render(request, "duels/duel.html", context)


def _own_last_turn(seat: Seat, steps: Sequence[VisibleStep]) -> int:
    """Its index. A bot answers at once, which would push it into the history unread."""
    own = set(seat.orders.values_list("played_in__number", flat=True))
    return max((i for i, step in enumerate(steps) if step.number in own), default=len(steps))


def desk_context(
    duel: Duel, seat: Seat | None, form_state: OrderFormState | None = None
) -> dict[str, Any]:
    desk = Desk(duel, seat) if seat else None
    if desk is None or not desk.is_asked:
        return {"desk": desk}
    sealed = desk.appraise(desk.sealed.content) if desk.sealed else None
    return {"desk": desk, "form_state": form_state or current_form_state(desk), "sealed": sealed}


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
def history(request: HttpRequest, duel: Duel, last: int) -> HttpResponse:
    """The page of steps that ends with `last`."""
    if not duel.has_begun or last > duel.shown:
        raise Http404
    seat = visitor_of(request).seat_in(duel)
    first = max(0, last + 1 - STEPS_PER_PAGE)
    context = {
        "duel": duel,
        "snapshot": Snapshot(duel, seat),
        "steps": visible_steps(duel, seat, first=first, last=last),
        "older": first - 1 if first else None,
    }
    return render(request, "duels/history.html", context)


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
@limited("replays")
def script(request: HttpRequest, duel: Duel) -> HttpResponse:
    if not duel.has_begun:
        raise Http404
    return json_download(write_script(script_of(duel)), f"duel-{duel.pk}.json", indent=1)

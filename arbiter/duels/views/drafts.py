"""Saving the order form, or only its prose, and taking back words that were kept."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from arbiter.duels.addresses import find_bare_duel, find_duel
from arbiter.duels.models import Duel
from arbiter.duels.models.drafts import without_prose
from arbiter.duels.order_forms import OrderFormState, current_prose, read_typed
from arbiter.duels.posted_orders import PostedOrder
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services import drafts
from arbiter.duels.views.desk import to_desk
from arbiter.editor import mark_saved
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.visitors import seat_of
from rules.core.codec import Json

MAX_POSTED_BYTES = 400_000


@require_POST
@permit(Can.FIGHT, duel=find_bare_duel)
@limited("orders")
def prose(request: HttpRequest, duel: Duel) -> HttpResponse:
    """Save the prose alone, as the page does while its player writes."""
    posted = posted_in(request)
    if posted.prose is None or not duel.has_begun:
        raise BadRequest
    seat = seat_of(request, duel)
    saved = drafts.save_from_page(duel=duel, seat=seat, origin=posted.origin, prose=posted.prose)
    return _telling(saved, HttpResponse(status=204))


@require_POST
@permit(Can.FIGHT, duel=find_duel)
@limited("orders")
def kept(request: HttpRequest, duel: Duel) -> HttpResponse:
    """Put kept words back in the form, or discard them."""
    desk, posted = Desk(duel, seat_of(request, duel)), posted_in(request)
    save_form_if_sent(desk, posted)
    if "put_back" in posted.sent:
        drafts.put_back(seat=desk.seat, step=duel.next_step, kept_id=posted.number("put_back"))
    else:
        drafts.discard(seat=desk.seat, kept_id=posted.number("discard"))
    return mark_saved(request, to_desk(duel))


def autosave(request: HttpRequest, desk: Desk, posted: PostedOrder) -> HttpResponse:
    """Save the whole form for the page's script, and answer with what the rules make of it."""
    form_state, saved = save_form(desk, posted)
    if saved.outcome is drafts.Outcome.STALE:
        return _telling(saved, HttpResponse(status=204))
    return _telling(saved, render(request, "duels/autosaved.html", {"form_state": form_state}))


def save_form(desk: Desk, posted: PostedOrder) -> tuple[OrderFormState | None, drafts.Saved]:
    """Save all that was posted. The rules read it only if its step is still being asked."""
    origin, form_state = posted.origin, None
    parts: Json = {"typed": posted.typed, "order": None}
    if posted.prose is not None:
        parts["prose"] = posted.prose
    if desk.is_asked and desk.duel.is_asking_for(origin.step):
        form_state = read_typed(desk.rules, posted.typed, prose_of(desk, posted))
        if form_state.order is not None:
            parts["order"] = without_prose(form_state.order)
    return form_state, drafts.save_from_page(duel=desk.duel, seat=desk.seat, origin=origin, **parts)


def save_form_if_sent(desk: Desk, posted: PostedOrder) -> None:
    """Save the order form as a draft, if it came along with the button that was pressed."""
    if "seal_seen" in posted.sent and desk.duel.has_begun:
        save_form(desk, posted)


def prose_of(desk: Desk, posted: PostedOrder) -> str:
    """The posted prose or, from a form that had no box for it, what was there already."""
    return current_prose(desk) if posted.prose is None else posted.prose


def posted_in(request: HttpRequest) -> PostedOrder:
    if int(request.headers.get("Content-Length") or 0) > MAX_POSTED_BYTES:
        raise BadRequest
    return PostedOrder(dict(request.POST.lists()))


def _telling(saved: drafts.Saved, response: HttpResponse) -> HttpResponse:
    """The headers that static/js/desk/saving.js reads."""
    response["Draft-Outcome"], response["Draft-Version"] = saved.outcome, saved.version
    return response

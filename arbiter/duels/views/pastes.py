"""Filling in the order form from a turn that was written for a forum."""

from django.http import HttpRequest, HttpResponse

from arbiter.duels.models import KeptDraft
from arbiter.duels.order_forms import read_pasted
from arbiter.duels.posted_orders import PostedOrder
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services import drafts
from arbiter.duels.views.drafts import prose_of, save_form
from arbiter.duels.views.duel import render_duel


def fill_in(request: HttpRequest, desk: Desk, posted: PostedOrder) -> HttpResponse:
    """Fill the order form from a pasted turn.

    Prose that is already written stays, and the paste's own story is offered beside it.
    """
    seat, step = desk.seat, posted.origin.step
    form_state = read_pasted(desk.rules, posted, prose_of(desk, posted))
    if form_state.reading is None or form_state.order is None:
        save_form(desk, posted)
        return render_duel(request, desk.duel, form_state)
    if "seal_seen" in posted.sent:
        # Less the paste, or it would count as words that filling in the form wipes out.
        save_form(desk, PostedOrder(posted.sent | {"pasted": [""]}))
    drafts.save_draft(seat=seat, step=step, order=form_state.order)
    story = form_state.reading.prose.strip()
    if story not in form_state.order.get("prose", ""):
        drafts.keep(seat=seat, step=step, reason=KeptDraft.Reason.PASTED, prose=story)
    return render_duel(request, desk.duel, form_state)

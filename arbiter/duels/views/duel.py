"""Watching a duel."""

from django.contrib.messages import get_messages
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arbiter.costly import costly, mark_costly
from arbiter.duels.addresses import find_duel, find_duel_to_read
from arbiter.duels.models import Duel, Seat
from arbiter.duels.order_forms import OrderFormState
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.views.challenges import render_challenge
from arbiter.duels.views.desk import desk_context
from arbiter.duels.views.reading import OpenPage, open_history, open_story
from arbiter.duels.views.taken_seats import warn_the_invited
from arbiter.files import json_download
from arbiter.guards import permit
from arbiter.limits import limited, sender_of
from arbiter.permissions import Can, may
from arbiter.visitors import Visitor, visitor_of
from rules.core.boards import Board
from rules.core.script import write_script


@require_safe
@never_cache
@warn_the_invited
@permit(Can.WATCH, duel=find_duel_to_read)
def duel_page(request: HttpRequest, duel: Duel) -> HttpResponse:
    if not duel.has_begun:
        return render_challenge(request, duel)
    seat = _seat_for_address(visitor_of(request), duel)
    if (seat_id := seat.pk if seat else None) != duel.chosen_seat_id:
        duel.chosen_seat_id = seat_id
        return redirect(reverse("duels:duel", args=[duel.address], query=request.GET))
    if not visitor_of(request).seats_in(duel):
        mark_costly(sender_of(request))  # so that readers give way to those who play
    return render_duel(request, duel)


def _seat_for_address(visitor: Visitor, duel: Duel) -> Seat | None:
    """The seat that the page's address must name, for one who holds several or may come to."""
    held = visitor.seats_in(duel)
    if len(held) < 2 and not any(seat.is_npc for seat in held):
        return None
    if duel.chosen_seat_id and (chosen := visitor.seat_in(duel)):
        return chosen
    return next((seat for seat in Snapshot(duel).awaited if seat in held), held[0])


def render_duel(
    request: HttpRequest,
    duel: Duel,
    form_state: OrderFormState | None = None,
    *,
    too_late: str = "",
) -> HttpResponse:
    prefetch_related_objects(list(duel.seats.all()), "player", "sheet")  # for a bare duel
    visitor = visitor_of(request)
    seat = visitor.seat_in(duel)
    story, public = open_story(request, duel), Snapshot(duel)
    desk = Desk(duel, seat, may_have_sealed=public.has_sealed(seat)) if seat else None
    snapshot = public.seen_from(seat, known_board=_board_at_hand(duel, story, desk))
    context = {
        "duel": duel,
        "snapshot": snapshot,
        "story": story,
        # Without a script, a jump down the page would leave a message unseen at its top.
        "autofocus": story.lands and not get_messages(request),
        "has_desk": desk is not None,
        "is_fighting": seat in snapshot.fighting,
        "too_late": too_late,
        "may_arrange": may(visitor, Can.ARRANGE, duel),
        "may_rule": may(visitor, Can.RULE, duel),
        **(desk_context(desk, form_state) if desk else {"desk": None}),
    }
    return render(request, "duels/duel.html", context)


def _board_at_hand(duel: Duel, story: OpenPage, desk: Desk | None) -> Board | None:
    """The visitor's board, if their order form or their page of the story has read it already."""
    if desk:
        return duel.game.board(desk.view) if desk.is_asked else None
    return None if story.page.next else story.steps[-1].board


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
@costly
def history(request: HttpRequest, duel: Duel, last: int) -> HttpResponse:
    """The story alone, in long pages that print well. This is the one that holds step `last`."""
    if not duel.has_begun or last > duel.shown:
        raise Http404
    seat = visitor_of(request).seat_in(duel)
    context = {
        "duel": duel,
        "snapshot": Snapshot(duel, seat),
        "story": open_history(duel, seat, step=last),
    }
    return render(request, "duels/history.html", context)


@require_safe
@never_cache
@permit(Can.WATCH, duel=find_duel)
@limited("replays")
@costly
def script(request: HttpRequest, duel: Duel) -> HttpResponse:
    if not duel.has_begun:
        raise Http404
    return json_download(write_script(script_of(duel)), f"duel-{duel.pk}.json", indent=1)

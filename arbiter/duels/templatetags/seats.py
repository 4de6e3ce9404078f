"""A seat's panel, and the choice between several seats of a duel: `{% load seats %}`."""

from typing import Any

from django import template
from django.urls import reverse

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.templatetags.duels import seat_named
from arbiter.fragments import render_fragment
from arbiter.pages.templatetags.pages import portrait
from rules.core.boards import Panel

register = template.Library()


@register.simple_tag
def seat_panel(duel: Duel, panel: Panel, viewer: Seat | None) -> str:
    """A duelist's card on the board, as the public or the `viewer` sees it."""
    seat = seat_named(duel, panel.seat) or Seat()  # a preview may show one who has yet to join
    may_open_sheet = duel.chronicle.is_public or (viewer and viewer.player_id)
    return render_fragment(
        "duels/panel.html",
        panel=panel,
        is_own=seat == viewer,
        portrait=portrait(panel.seat, seat.sheet, "small"),
        colour=seat.sheet and seat.sheet.colour,
        sheet_address=seat.sheet.get_absolute_url() if seat.sheet and may_open_sheet else "",
        player=str(seat.player or ""),
        level=seat.get_bot_display(),
        is_npc=seat.is_npc,
        is_arbitrator=seat.is_arbitrator,
    )


@register.filter
def address_of(duel: Duel, seat: Seat) -> str:
    """The duel's page, as its player has it for this seat."""
    return reverse("duels:duel", args=[f"{duel.shared_address}~{seat.pk}"])


@register.inclusion_tag("duels/seat_choice.html")
def seat_choice(duel: Duel, current: Seat) -> dict[str, Any]:
    seats = [seat for seat in duel.seats.all() if seat.holder == current.holder]
    if len(seats) < 2:
        return {}
    awaited = Snapshot(duel).awaited
    choices = [(seat, address_of(duel, seat), seat in awaited) for seat in seats]
    return {"choices": choices, "current": current}

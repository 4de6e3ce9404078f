"""For someone who plays several seats of a duel: `{% load seats %}`."""

from typing import Any

from django import template
from django.urls import reverse

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.snapshots import Snapshot

register = template.Library()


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

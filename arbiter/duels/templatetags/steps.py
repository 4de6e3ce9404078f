"""What the templates of a step use: `{% load steps %}`."""

import hashlib

import msgspec
from django import template

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.bookmarks import Place
from arbiter.duels.selectors.steps import VisibleStep
from rules.core.boards import Panel

register = template.Library()


@register.filter
def public_digest(step: VisibleStep, duel: Duel) -> str:
    """A hash of all that a step's public HTML is made of, so a cached copy is never stale."""
    cast = [(seat.name, seat.sheet and seat.sheet.portrait_key) for seat in duel.seats.all()]
    told = step.number, step.title, step.events, step.revealed, step.disclosed, step.fingerprint
    parts = duel.address, duel.chronicle_id, cast, told, repr(step.changes)
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()


@register.filter
def piece_in(place: Place | None, step: VisibleStep) -> int | None:
    return place.piece if place and place.step == step.number else None


@register.filter
def own_first(panels: list[Panel], seat: Seat | None) -> list[Panel]:
    """Among many fighters, the reader's own leads. Two keep the order of the duel's title."""
    name = seat.name if seat and len(panels) > 2 else None
    return sorted(panels, key=lambda panel: panel.seat != name)

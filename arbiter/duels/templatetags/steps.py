"""What the templates of a step use: `{% load steps %}`."""

import hashlib

import msgspec
from django import template

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.steps import VisibleStep
from arbiter.fragments import render_fragment
from arbiter.story.selectors.bookmarks import Place
from rules.core.boards import Panel

register = template.Library()


@register.filter
def cast_of(duel: Duel) -> str:
    """All that a post's HTML takes from its duel, for the key of a cached copy."""
    looks = [
        (seat.pk, seat.name, sheet and (sheet.pk, sheet.portrait_key, sheet.colour))
        for seat in duel.seats.all()
        for sheet in [seat.sheet]
    ]
    return repr((duel.address, duel.chronicle_id, duel.chronicle.is_public, looks))


@register.filter
def public_digest(step: VisibleStep, duel: Duel) -> str:
    """A hash of all that a step's public HTML is made of, so a cached copy is never stale."""
    told = step.number, step.title, step.events, step.revealed, step.disclosed, step.fingerprint
    parts = cast_of(duel), told, repr(step.changes)
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()


@register.simple_tag
def step_tools(duel: Duel, step: VisibleStep, seat: Seat | None, is_replay: bool) -> str:
    """The links under a step, for its public or for one seat."""
    is_judgement = any(each.numbers.get("do") == "judgement" for each in step.rulings[:1])
    posts = (turn for turn in step.turns if turn.prose and turn.prose.kind == "prose")
    return render_fragment(
        "duels/step_tools.html",
        address=duel.address,
        number=step.number,
        title=step.title,
        is_replay=is_replay,
        has_ballots=is_judgement and not step.is_undone,
        may_dispute=bool(seat) and step.kind != "start" and not duel.chronicle.is_for_practice,
        own_posts=[(post.step, seat.pk) for post in posts if seat and post.seat == seat.name],
    )


@register.filter
def piece_in(place: Place | None, step: VisibleStep) -> int | None:
    return place.piece if place and place.step == step.number else None


@register.filter
def own_first(panels: list[Panel], seat: Seat | None) -> list[Panel]:
    """The panels with the reader's own first. Just two keep the order of the duel's title."""
    name = seat.name if seat and len(panels) > 2 else None
    return sorted(panels, key=lambda panel: panel.seat != name)

"""The arena's parts of other pages: `{% load arena %}`."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle, JoinRequest
from arbiter.clocks.selectors import in_words
from arbiter.duels.models import Duel
from arbiter.prose import plain_text
from arbiter.tournaments.models import Tournament
from arbiter.visitors import visitor_of

register = template.Library()

register.filter("pace_in_words", lambda timing: in_words(timing) if timing else "")
register.filter("plain_text", plain_text)


@register.filter
def has_asked_to_join(user: User | AnonymousUser, chronicle: Chronicle) -> bool:
    waiting = chronicle.join_requests.filter(status=JoinRequest.Status.WAITING)
    return isinstance(user, User) and waiting.filter(user=user).exists()


@register.inclusion_tag("arena/follow_button.html", takes_context=True)
def follow_button(context: template.RequestContext, subject: Duel | Tournament) -> dict[str, Any]:
    """Follow, or stop following. A duelist hears of their duel anyway, and gets no button."""
    visitor = visitor_of(context.request)
    if visitor.user is None:
        return {}
    if isinstance(subject, Tournament):
        follows = visitor.user.follows.filter(tournament=subject)
        return {"address": reverse("arena:follow", args=[subject.pk]), "follows": follows.exists()}
    if visitor.seats_in(subject):
        return {}
    # After an unlisted link is revoked, a follow made with the old one no longer counts.
    follows = visitor.user.follows.filter(duel=subject, link_key__in=["", subject.link_key])
    address = reverse("arena:follow_duel", args=[subject.address])
    return {"address": address, "follows": follows.exists()}


@register.inclusion_tag("arena/rematch_button.html", takes_context=True)
def rematch_button(context: template.RequestContext, duel: Duel) -> dict[str, Any]:
    user, seats = visitor_of(context.request).user, duel.seats.all()
    if duel.status != Duel.Status.OVER or duel.chronicle.is_for_practice or user is None:
        return {}
    has_fought = any(seat.player_id == user.pk for seat in seats)
    if not has_fought or not all(seat.player_id or seat.bot for seat in seats):
        return {}
    return {"duel": duel, "user": user, "standing": duel.rematches.standing().first()}

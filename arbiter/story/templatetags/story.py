"""The story's parts of a duel's page: `{% load story %}`."""

from typing import Any

from django import template
from django.urls import reverse

from arbiter.duels.models import Duel
from arbiter.story.selectors.voices import invitation_to_narrate
from arbiter.story.views.talk import talk_context
from arbiter.visitors import visitor_of
from rules.core.events import Event

register = template.Library()


@register.inclusion_tag("story/talk_pane.html", takes_context=True)
def talk_pane(context: template.RequestContext, duel: Duel) -> dict[str, Any]:
    request = context.request
    return {"request": request, "user": request.user, **talk_context(visitor_of(request), duel)}


@register.inclusion_tag("story/narrate_link.html", takes_context=True)
def narrate_link(context: template.RequestContext, duel: Duel) -> dict[str, Any]:
    invitation = invitation_to_narrate(visitor_of(context.request), duel, duel.shown)
    return {"duel": duel, "invitation": invitation}


@register.inclusion_tag("story/edited.html")
def prose_tools(duel: Duel, step: int, event: Event) -> dict[str, Any]:
    """The link from prose that was edited to its versions. `step` is the one it was sealed for."""
    seat = next((each for each in duel.seats.all() if each.name == event.seat), None)
    if seat is None or "edited_at" not in event.numbers:
        return {}
    return {"address": reverse("story:prose", args=[duel.address, step, seat.pk])}

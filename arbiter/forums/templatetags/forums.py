"""What the site's pages take from here: `{% load forums %}`."""

from typing import Any

from django import template

from arbiter.duels.models import Duel
from arbiter.forums import selectors, tournaments
from arbiter.forums.selectors import places_for_unlisted
from arbiter.forums.shareables import shareable_of
from arbiter.forums.views.outside import origin_of
from arbiter.tournaments.models import Tournament

register = template.Library()


@register.inclusion_tag("forums/unfurl.html", takes_context=True)
def unfurl_duel(context: dict[str, Any], duel: Duel) -> dict[str, Any]:
    """For the head of a duel's page. It runs no query: the card tells the score."""
    if not selectors.is_shareable(duel):
        return {}
    shareable = shareable_of(duel, origin_of(context["request"]))
    return {
        "shareable": shareable,
        "summary": f"{duel.game.name} · {duel.asking_title or duel.get_status_display()}",
        "version": duel.shown,
        "feed": shareable.url("feed"),
    }


@register.inclusion_tag("forums/unfurl.html", takes_context=True)
def unfurl_tournament(context: dict[str, Any], tournament: Tournament) -> dict[str, Any]:
    if not tournaments.is_open(tournament):
        return {}
    return {
        "shareable": tournaments.shareable_of(tournament, origin_of(context["request"])),
        "summary": tournaments.summary_of(tournament),
        "version": tournament.revision,
    }


@register.inclusion_tag("forums/reposting.html")
def reposting_warning(duel: Duel) -> dict[str, Any]:
    """For the page that revokes a link: the kinds of destination that would post the new one."""
    return {"places": places_for_unlisted(duel)}

"""A tournament's post, cards, widget and share page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arbiter.forums import tournaments
from arbiter.forums.posts.html import Html
from arbiter.forums.views import cards, embeds, posts, sharing
from arbiter.forums.views.outside import or_else, origin_of
from arbiter.guards import HtmxRequest, permit
from arbiter.permissions import Can
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.selectors.progress import progress_of


@permit(Can.VISIT, tournament=Tournament)
@require_safe
def post(request: HtmxRequest, tournament: Tournament) -> HttpResponse:
    document = tournaments.post_of(progress_of(tournament), origin=origin_of(request))
    return posts.offer(request, tournament, document)


@permit(Can.VISIT, tournament=Tournament)
@require_safe
def share(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, object] = {
        "subject": tournament,
        "post": reverse("forums:tournament_post", args=[tournament.pk]),
        "post_label": _("Copy for the forum"),
    }
    if tournaments.is_open(tournament):
        shareable = tournaments.shareable_of(tournament, origin_of(request))
        context |= sharing.offers(shareable, tournaments.card_of(progress_of(tournament)))
    return render(request, "forums/share.html", context)


@or_else()
@permit(Can.BROWSE, tournament=tournaments.open_tournament)
@require_safe
def card(request: HttpRequest, tournament: Tournament, shape: str) -> HttpResponse:
    return cards.serve(request, tournaments.card_of(progress_of(tournament)), shape)


@embeds.framed
@permit(Can.BROWSE, tournament=tournaments.open_tournament)
@require_safe
def widget(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "summary": tournaments.summary_of(tournament),
        "standings": Html().page(tournaments.standings_of(progress_of(tournament))),
    }
    return embeds.widget("forums/embed_tournament.html", context)

"""Staying with a duel: following it or its tournament, and fighting it again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.duels.services import rematches
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.notices import following
from arbiter.pages.redirects import next_url
from arbiter.permissions import Can
from arbiter.refusals import refusals_as_messages
from arbiter.tournaments.models import Tournament
from arbiter.visitors import user_of


@require_POST
@permit(Can.WATCH_SIGNED_IN, duel=find_duel)
@limited("writes")
def follow_duel(request: HttpRequest, duel: Duel) -> HttpResponse:
    if "stop" in request.POST:
        following.unfollow(user=user_of(request), duel=duel)
    else:
        following.follow_duel(user=user_of(request), duel=duel)
    return _confirm(request, duel)


@require_POST
@permit(Can.VISIT_SIGNED_IN, tournament=Tournament)
@limited("writes")
def follow_tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "stop" in request.POST:
        following.unfollow(user=user_of(request), tournament=tournament)
    else:
        following.follow_tournament(user=user_of(request), tournament_id=tournament.pk)
    return _confirm(request, tournament)


@require_safe
@permit(Can.USE_ACCOUNT)
def followed_and_blocked(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    blocks = user.blocks.select_related("blocked").order_by("blocked__username")
    context = {"follows": following.followed_by(user), "blocks": blocks}
    return render(request, "arena/following.html", context)


@require_POST
@permit(Can.ANSWER_CHALLENGE, duel=find_duel)
@limited("approaches")
def rematch(request: HttpRequest, duel: Duel) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(rematches.rematch(duel=duel, player=user_of(request)))
    return redirect(duel)


def _confirm(request: HttpRequest, subject: Duel | Tournament) -> HttpResponse:
    if "stop" in request.POST:
        text = _("You no longer follow %(name)s.")
    else:
        text = _("You follow %(name)s. Its news will come as notices.")
    messages.success(request, text % {"name": subject})
    return redirect(next_url(request) or subject)

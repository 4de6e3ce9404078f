"""Where a reader has got to. The page's script reports it; without one, a button does."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from arbiter.duels.addresses import find_bare_duel
from arbiter.duels.models import Duel
from arbiter.guards import HtmxRequest, permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.story.selectors.bookmarks import Place
from arbiter.story.services.bookmarks import move_bookmark
from arbiter.visitors import visitor_of


@require_POST
@permit(Can.WATCH, duel=find_bare_duel)
@limited("orders")
def bookmark(request: HtmxRequest, duel: Duel) -> HttpResponse:
    user, place = visitor_of(request).user, Place.parse(request.POST.get("place", ""))
    if user and place:
        move_bookmark(user=user, duel=duel, to=place)
    return HttpResponse(status=204) if request.htmx else redirect(duel)

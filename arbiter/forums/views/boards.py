"""The page that tells a board's administrator how to let members embed duels."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arbiter.forums.boards import snippets_for
from arbiter.forums.views.outside import origin_of
from arbiter.guards import permit
from arbiter.permissions import Can


@permit(Can.BROWSE)
@require_safe
def setup(request: HttpRequest) -> HttpResponse:
    return render(request, "forums/boards.html", {"snippets": snippets_for(origin_of(request))})

"""Each game's rules, generated from the game itself."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arbiter.chronicles.models import Chronicle
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of
from rules.core.refusals import Refused
from rules.core.registry import find_system, systems
from rules.core.system import AnySystem


def game_or_404(system: str) -> AnySystem:
    try:
        return find_system(system)
    except Refused:
        raise Http404 from None


@permit(Can.BROWSE)
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/games.html", {"games": systems().values()})


@permit(Can.BROWSE)
def rulebook(request: HttpRequest, system: str) -> HttpResponse:
    game = game_or_404(system)
    chronicle = _chronicle_asked_for(request)
    definitions = chronicle.definitions_for(game.id) if chronicle else ()
    context = {"game": game, "chronicle": chronicle, "chapters": game.rulebook(definitions)}
    return render(request, "pages/rulebook.html", context)


def _chronicle_asked_for(request: HttpRequest) -> Chronicle | None:
    """The chronicle whose house rules to show, if the visitor may see it.

    A public duel links here with its chronicle, so an outsider gets the stock rules.
    """
    try:
        chronicle = Chronicle.objects.get(pk=int(request.GET.get("chronicle", "")))
    except (ValueError, Chronicle.DoesNotExist):
        return None
    return chronicle if may(visitor_of(request), Can.VISIT, chronicle) else None

"""Each game's rules, generated from the game itself."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arbiter.chronicles.models import Chronicle
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.guards import permit
from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of
from rules.core.refusals import Refused
from rules.core.registry import find_system, is_designed, systems
from rules.core.system import AnySystem


def game_or_404(system: str, chronicle: Chronicle | None = None) -> AnySystem:
    """An installed game or, in a chronicle, one of its own. There, no name means its first."""
    try:
        if chronicle:
            return chronicle.find_game(system) if system else chronicle.games()[0]
        if not is_designed((game := find_system(system)).id):
            return game
    except Refused:
        pass
    raise Http404


@permit(Can.BROWSE)
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/games.html", {"games": systems().values()})


@permit(Can.BROWSE)
def rulebook(request: HttpRequest, system: str) -> HttpResponse:
    chronicle = _chronicle_asked_for(request)
    rows = chronicle.definitions.games().filter(approved__isnull=False) if chronicle else ()
    own = next((row for row in rows if row.system == system), None)
    game = own.chronicle.game_of(system) if own else game_or_404(system)
    definitions = chronicle.definitions_for(game.id) if chronicle else ()
    context = {"game": game, "chronicle": chronicle, "chapters": game.rulebook(definitions)}
    return render(request, "pages/rulebook.html", context | {"own": own})


@permit(Can.WATCH, duel=find_duel)
def rulebook_of_duel(request: HttpRequest, duel: Duel) -> HttpResponse:
    """The rules as the duel began with them, whatever has become of its game since."""
    game = duel.game
    # Other games' definitions are their chronicle's, which a watcher may not be able to visit.
    if not game.designer:
        return redirect(duel.rules_url)
    context = {"game": game, "duel": duel, "chapters": game.rulebook(())}
    if may(visitor_of(request), Can.VISIT, duel.chronicle):
        context["chronicle"] = duel.chronicle
        context["own"] = duel.chronicle.definitions.games().filter(system=duel.system).first()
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

"""A chronicle's own games: the list, and the ways to start one or take one elsewhere."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbiter.chronicles.models import STORYTELLING_ROLES, Chronicle, Definition
from arbiter.files import json_download
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.visitors import user_of, visitor_of
from arbiter.workshop.games.selectors import (
    MAX_PUBLIC_GAMES,
    designer_of,
    draft_of,
    families,
    own_game,
    public_games,
)
from arbiter.workshop.games.services import start_game
from arbiter.workshop.games.transfer import export_game, import_game
from rules.core.codec import Json
from rules.core.designers import FIRST_PAGE
from rules.core.refusals import Refused


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A game's exported file"))


@require_http_methods(["GET", "POST"])
@permit(Can.RUN, chronicle=Chronicle)
@limited("replays", only_posts=True)
def index(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "file"):
            file = form.cleaned_data["file"]
            game = import_game(chronicle=chronicle, stream=file, by=user_of(request))
            messages.success(request, _("It is imported as a draft."))
            return redirect("workshop:design", game.pk)
    search = request.GET.get("search", "").strip()
    context = {
        "chronicle": chronicle,
        "games": chronicle.definitions.games().order_by("is_retired", "name"),
        "templates": [(f.id, each) for f in families() for each in designer_of(f.id).templates()],
        "public": public_games(search).exclude(chronicle=chronicle)[:MAX_PUBLIC_GAMES],
        "search": search,
        "form": form,
    }
    return render(request, "workshop/games/index.html", context)


@require_POST
@permit(Can.RUN, chronicle=Chronicle)
@limited("writes")
def start(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    with refusals_as_messages(request):
        system, content = _model(request)
        game = start_game(chronicle=chronicle, system=system, content=content, by=user_of(request))
        return redirect("workshop:design_page", game.pk, FIRST_PAGE)
    return redirect("workshop:games", chronicle.pk)


@require_safe
@permit(Can.VISIT, game=own_game)
def copy(request: HttpRequest, game: Definition) -> HttpResponse:
    """Asks which of the visitor's chronicles is to have the copy."""
    if game.approved is None:
        raise Http404
    user = visitor_of(request).user
    places = user.memberships.filter(role__in=STORYTELLING_ROLES) if user else ()
    context = {"game": game, "chronicles": [membership.chronicle for membership in places]}
    return render(request, "workshop/games/copy.html", context)


@require_safe
@permit(Can.RUN, game=own_game)
def export(request: HttpRequest, game: Definition) -> HttpResponse:
    name = slugify(draft_of(game)["name"], allow_unicode=True) or "game"
    return json_download(export_game(game), f"{name}.json", indent=1)


def _model(request: HttpRequest) -> tuple[str, Json]:
    """The system and the definition that a new game starts from: a template's, or a copy's."""
    if (pk := request.POST.get("copy", "")).isdecimal() and len(pk) < 10:
        original = Definition.objects.games().filter(pk=pk).first()
        if original and original.approved and may(visitor_of(request), Can.VISIT, original):
            return original.system, original.approved
    for family in families():
        for template in designer_of(family.id).templates():
            if request.POST.get("template") == f"{family.id} {template['name']}":
                return family.id, template
    raise Refused(str(_("That game is no longer there to copy.")))

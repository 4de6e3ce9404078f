"""Making, showing, editing and deleting a sheet."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from arbiter.duels.selectors.listings import duels_listed_for
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pages.redirects import next_url
from arbiter.pages.rulebooks import game_or_404
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.sheets import services
from arbiter.sheets.forms import SheetForm
from arbiter.sheets.models import Sheet
from arbiter.sheets.npcs import make_npc
from arbiter.sheets.selectors import needs_rest, public_facts, warnings_about
from arbiter.visitors import user_of, visitor_of

DUELS_PER_PAGE = 10


@permit(Can.VISIT, sheet=Sheet)
def sheet(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    visitor = visitor_of(request)
    is_mine = may(visitor, Can.EDIT_SHEET, sheet)
    duels = duels_listed_for(visitor.user).filter(seats__sheet=sheet)
    context = {
        "sheet": sheet,
        "is_mine": is_mine,
        "facts": public_facts(sheet, sheet.data if is_mine else None),
        "needs_rest": needs_rest(sheet),
        "duels": Paginator(duels, DUELS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "sheets/sheet.html", context)


@permit(Can.PLAY, chronicle=Chronicle)
@limited("writes", only_posts=True)
def new(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    game = game_or_404(request.GET.get("system", ""), chronicle)
    characters = services.ready_made(game)
    model = next((each for each in characters if each.name == request.GET.get("from")), None)
    form = SheetForm(
        game,
        chronicle.definitions_for(game.id),
        request.POST or None,
        name=model.name if model else "",
        base=model.sheet if model else {},
    )
    if form.is_valid():
        with refusals_on(form.fields):
            made = services.create_sheet(
                chronicle=chronicle, owner=user_of(request), system=game.id, **form.cleaned_data
            )
            if "is_npc" in request.POST and may(visitor_of(request), Can.RUN, chronicle):
                make_npc(sheet=made, by=user_of(request))
            return saved(request, made)
    context = {
        "chronicle": chronicle,
        "game": game,
        "games": chronicle.games(),
        "characters": characters,
        "model": model,
        "form": form,
    }
    return render(request, "sheets/new.html", context)


@permit(Can.EDIT_SHEET, sheet=Sheet)
@limited("writes", only_posts=True)
def edit(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    definitions = sheet.chronicle.definitions_for(sheet.system)
    form = SheetForm(
        sheet.game,
        definitions,
        request.POST or None,
        name=sheet.proposed_name or sheet.name,
        base=sheet.data,
    )
    if form.is_valid():
        with refusals_on(form.fields):
            return saved(request, services.update_sheet(sheet=sheet, **form.cleaned_data))
    return render(request, "sheets/edit.html", {"sheet": sheet, "form": form})


@permit(Can.EDIT_SHEET, sheet=Sheet)
def delete(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sheets/delete.html", {"sheet": sheet})
    with refusals_as_messages(request):
        services.delete_sheet(sheet=sheet)
        messages.success(request, _("The sheet of %(name)s is deleted.") % {"name": sheet.name})
        return redirect(sheet.chronicle)
    return redirect(sheet)


def saved(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    warnings = warnings_about(sheet)
    if sheet.submitted_at:
        messages.info(request, _("Saved, and sent to the storytellers for approval."))
    elif warnings:
        messages.info(request, _("%(name)s is saved.") % {"name": sheet.name})
    else:
        messages.success(request, _("%(name)s is ready to duel.") % {"name": sheet.name})
    for warning in warnings:
        messages.warning(request, warning)
    return redirect(next_url(request) or sheet)

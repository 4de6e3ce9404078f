"""A sheet's way in and out as a file, and its portrait."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from arbiter.chronicles.models import Chronicle
from arbiter.files import download
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.sheets.forms import ConfirmImportForm, ImportForm, PortraitForm
from arbiter.sheets.models import Portrait, Sheet
from arbiter.sheets.portraits import set_portrait, small_copy
from arbiter.sheets.selectors import warnings_about, whole_facts
from arbiter.sheets.services import create_sheet
from arbiter.sheets.transfer import Imported, export_sheet, read_import
from arbiter.sheets.views.writing import saved
from arbiter.visitors import user_of
from rules.core.codec import dump

KEPT_SECONDS = 24 * 60 * 60


@permit(Can.EDIT_SHEET, sheet=Sheet)
def export(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    name = f"{slugify(sheet.name, allow_unicode=True) or 'sheet'}.json"
    return download(export_sheet(sheet), name, "application/json")


@permit(Can.PLAY, chronicle=Chronicle)
@limited("replays", only_posts=True)
def import_sheet(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    initial = {"system": request.GET.get("system")}
    games = chronicle.games()
    form = ImportForm(request.POST or None, request.FILES or None, initial=initial, games=games)
    if form.is_valid():
        with refusals_on(form):
            return _preview(
                request, chronicle, read_import(chronicle=chronicle, **form.cleaned_data)
            )
    context = {"chronicle": chronicle, "form": form, "games": games}
    return render(request, "sheets/import.html", context)


@permit(Can.PLAY, chronicle=Chronicle)
@require_POST
@limited("writes")
def confirm_import(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    form = ConfirmImportForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            found = read_import(chronicle=chronicle, system="", text=form.cleaned_data["text"])
            sheet = create_sheet(
                chronicle=chronicle,
                owner=user_of(request),
                system=found.game.id,
                name=form.cleaned_data["name"],
                data=found.reading.data,
                profile=found.profile,
            )
            return saved(request, sheet)
    return render(request, "sheets/preview.html", {"chronicle": chronicle, "form": form})


def _preview(request: HttpRequest, chronicle: Chronicle, found: Imported) -> HttpResponse:
    reading = found.reading
    draft = Sheet(
        chronicle=chronicle,
        system=found.game.id,
        name=reading.name,
        data=reading.data,
        **dump(found.profile),
    )
    context = {
        "chronicle": chronicle,
        "game": found.game,
        "draft": draft,
        "facts": whole_facts(draft, draft.data),
        "not_understood": reading.not_understood,
        "doubts": [*warnings_about(draft), *reading.doubts],
        "form": ConfirmImportForm(initial={"name": reading.name, "text": export_sheet(draft)}),
    }
    return render(request, "sheets/preview.html", context)


@permit(Can.EDIT_SHEET, sheet=Sheet)
@limited("pictures", only_posts=True)
def change_portrait(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    form = PortraitForm(request.POST or None, request.FILES or None)
    if "remove" in request.POST:
        set_portrait(sheet=sheet, webp=None)
    elif form.is_valid():
        set_portrait(sheet=sheet, webp=form.cleaned_data["picture"])
    else:
        return render(request, "sheets/portrait.html", {"sheet": sheet, "form": form})
    return redirect(sheet)


@permit(Can.BROWSE)
@require_safe
def portrait(request: HttpRequest, sheet: int, key: str) -> HttpResponse:
    """Serve a portrait to anyone who has its unguessable key.

    The key is the permission: a public duel shows faces from a private chronicle.
    """
    picture = get_object_or_404(Portrait, sheet=sheet, sheet__portrait_key=key)
    whole = bytes(picture.webp)
    webp: bytes | None = whole
    if "small" in request.GET:
        webp = cache.get_or_set(f"portrait:{key}", lambda: small_copy(whole), KEPT_SECONDS)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(webp, content_type="image/webp", headers=headers)

"""Duels that a storyteller sets up: from the chronicle's characters, or from a script."""

import json

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from arbiter.bench.forms import CastingForm, LineUpForm, ScriptFileForm
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle
from arbiter.clocks.forms import TimingForm
from arbiter.clocks.selectors import usual_pace
from arbiter.costly import costly
from arbiter.duels.models import Duel
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.importing import import_duel
from arbiter.duels.services.starting import arrange_duel, start_duel
from arbiter.files import script_in
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pacing import give_way
from arbiter.pages.rulebooks import game_or_404
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.specforms import SpecForm
from arbiter.visitors import user_of
from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.script import Script, read_json, read_script, write_script


@require_http_methods(["GET", "POST"])
@permit(Can.RUN, chronicle=Chronicle)
def arrange(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    game = game_or_404(request.GET.get("system", ""), chronicle)
    sent, usual = request.POST or None, chronicle.default_options.get(game.id)
    form = LineUpForm(sent, chronicle=chronicle, system=game.id, arranger=user_of(request))
    options = SpecForm(game.options_form(), sent, initial_json=usual, prefix="terms")
    pace = TimingForm(sent, like=usual_pace(chronicle.pk))
    if form.is_valid() and options.is_valid() and pace.is_valid():
        with refusals_on(form), transaction.atomic():
            duel = arrange_duel(
                chronicle=chronicle,
                system=game.id,
                seats=form.seats(),
                options=options.filled,
                start=False,
                **form.terms(),
            )
            set_clock(duel=duel, pace=pace.instance)
            return _to_bench(request, start_duel(duel=duel), _("Arranged %(duel)s."))
    context = {"chronicle": chronicle, "game": game, "games": chronicle.games()}
    return render(
        request, "bench/arrange.html", {**context, "form": form, "options": options, "pace": pace}
    )


@require_http_methods(["GET", "POST"])
@permit(Can.RUN, chronicle=Chronicle)
@limited("replays", only_posts=True)
@costly
def import_script(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    upload = ScriptFileForm(request.POST or None, request.FILES or None)
    try:
        if carried := request.POST.get("script"):
            return _cast(request, chronicle, read_script(read_json(carried)))
        if upload.is_valid():
            return _cast(request, chronicle, script_in(upload.cleaned_data["file"]))
    except Refused as refused:
        context = {"chronicle": chronicle, "form": ScriptFileForm(), "fault": str(refused)}
        return render(request, "bench/import.html", context)
    return render(request, "bench/import.html", {"chronicle": chronicle, "form": upload})


def _cast(request: HttpRequest, chronicle: Chronicle, script: Script) -> HttpResponse:
    playback = play(script, between_steps=give_way)
    names = list(playback.position.seats)
    written = json.dumps({**write_script(script), "proof": {}})
    sent, files = (request.POST, request.FILES) if "script" in request.POST else (None, None)
    form = CastingForm(sent, files=files, chronicle=chronicle, names=names, script=written)
    if form.is_valid():
        duel = import_duel(
            chronicle=chronicle, script=script, players=form.players(), **form.terms()
        )
        return _to_bench(request, duel, _("Imported %(duel)s."))
    game = playback.referee.system
    board = game.board(game.view(playback.position.state, None))
    context = {"chronicle": chronicle, "form": form, "game": game, "steps": len(script.steps)}
    return render(
        request, "bench/import.html", {**context, "board": board, "outcome": playback.outcome}
    )


def _to_bench(request: HttpRequest, duel: Duel, sentence: str) -> HttpResponse:
    record_audit_entry(
        chronicle=duel.chronicle, by=user_of(request), text=sentence % {"duel": duel}
    )
    is_seated = duel.seats.filter(player=user_of(request)).exists()
    return redirect(duel) if is_seated else redirect("bench:bench", duel.address)

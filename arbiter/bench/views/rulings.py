"""The bench: reviewing a held step, answering disputes, and making rulings."""

import json

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from arbiter.bench import services
from arbiter.bench.consequences import consequences
from arbiter.bench.forms import ReleaseForm, SettleForm
from arbiter.bench.ruling_forms import newcomers, ruling_forms_for
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Dispute, Duel
from arbiter.duels.selectors.rulings import with_rewound
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.steps import visible_step, visible_steps
from arbiter.duels.services.ruling import preview_ruling
from arbiter.guards import permit
from arbiter.keys import hash_of
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.specforms import SpecForm
from arbiter.visitors import user_of, visitor_of
from rules.core.codec import Json, dump
from rules.core.events import Part
from rules.core.rulings import Admit, Ruling, Undo


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.RULE, duel=find_duel)
def bench(request: HttpRequest, duel: Duel) -> HttpResponse:
    if not duel.has_begun:
        return redirect(duel)
    unseen = duel.steps.filter(number__gt=duel.shown, duel__status=Duel.Status.RUNNING)
    held = [visible_step(step) for step in with_rewound(unseen, up_to=duel.latest)]
    asks = any(event.part is Part.QUESTION for step in held[-1:] for event in step.events)
    release = ReleaseForm(request.POST or None, duel=duel, needs_answer=asks)
    if held and release.is_valid():
        with refusals_as_messages(request):
            services.release(duel=duel, by=user_of(request), **release.cleaned_data)
            return redirect(duel)
        return redirect("bench:bench", duel.address)
    disputes = Dispute.objects.filter(seat__duel=duel, settled_at=None).select_related(
        "seat", "step"
    )
    context = {
        "duel": duel,
        "snapshot": Snapshot(duel),
        "held": held,
        "steps": held or visible_steps(duel, first=duel.shown),
        "board": held[-1].board if held else None,
        "release": release,
        "disputes": [(each, SettleForm(prefix=str(each.pk))) for each in disputes],
        "offers": ruling_forms_for(duel).values(),
    }
    return render(request, "bench/bench.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
@permit(Can.RULE, duel=find_duel)
def rule(request: HttpRequest, duel: Duel, kind: str) -> HttpResponse:
    """The page for one kind of ruling: its form, then its preview.

    A ruling is made only when it is sent back exactly as it was previewed.
    """
    offer = ruling_forms_for(duel).get(kind) if duel.has_begun else None
    if offer is None:
        raise Http404
    form, by = SpecForm(offer.form, request.POST or None), user_of(request)
    context: Json = {"duel": duel, "snapshot": Snapshot(duel), "offer": offer, "form": form}
    if form.is_valid():
        with refusals_on(form):
            made = offer.ruling(form.filled, by)
            if request.POST.get("previewed") == _signature(duel, made):
                owner = (
                    newcomers(duel)[form.filled["sheet"]].owner if isinstance(made, Admit) else None
                )
                player = None if owner == by else owner
                services.rule(duel=duel, by=by, made=made, after=duel.latest, player=player)
                messages.success(request, _("Your ruling is in the log."))
                return redirect("bench:bench", duel.address)
            context |= _preview(
                duel, made, is_whole=may(visitor_of(request), Can.SEE_SECRETS, duel)
            )
    return render(request, "bench/rule.html", context)


@require_POST
@permit(Can.RULE, duel=find_duel)
def settle(request: HttpRequest, duel: Duel, dispute: int) -> HttpResponse:
    found = get_object_or_404(Dispute, pk=dispute, seat__duel=duel)
    form = SettleForm(request.POST, prefix=str(dispute))
    with refusals_on(form, "answer"):
        if form.is_valid():
            services.settle(dispute=found, by=user_of(request), **form.cleaned_data)
    for error in form.errors.get("answer", ()):
        messages.error(request, str(error))
    return redirect("bench:bench", duel.address)


@require_http_methods(["GET", "POST"])
@permit(Can.RULE, duel=find_duel)
def call_off(request: HttpRequest, duel: Duel) -> HttpResponse:
    if request.method == "GET":
        return render(request, "bench/call_off.html", {"duel": duel})
    with refusals_as_messages(request):
        services.call_off(duel=duel, by=user_of(request))
    return redirect(duel)


def _preview(duel: Duel, made: Ruling, *, is_whole: bool) -> Json:
    entry = preview_ruling(duel=duel, ruling=made)
    # What comes of a ruling can depend on an opponent's secret. An undo goes back to what all saw.
    if not (is_whole or isinstance(made, Undo)):
        why = _("You hold a seat, so you see what comes of a ruling only once it is made.")
        events = entry.events[:1]
        return {"previewed": _signature(duel, made), "events": events, "consequences": [why]}
    outcome = duel.referee.outcome(entry.position)
    # The end of a duel shows its secrets, and the players are not told of a preview.
    board = None if outcome else duel.game.board(duel.game.view(entry.position.state, None))
    return {
        "previewed": _signature(duel, made),
        "events": [event for event in entry.events if not event.secret],
        "consequences": list(consequences(duel, made, entry)),
        "board": board,
        "outcome": outcome,
    }


def _signature(duel: Duel, made: Ruling) -> str:
    return hash_of(json.dumps([duel.seed, duel.latest, dump(made)]))

"""Issuing, reading and answering a challenge."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from arbiter.chronicles.invitations import invitation_link
from arbiter.chronicles.models import Chronicle
from arbiter.clocks.forms import TimingForm
from arbiter.clocks.selectors import usual_pace
from arbiter.duels.addresses import find_duel
from arbiter.duels.forms import AcceptForm, ChallengeForm
from arbiter.duels.models import Duel
from arbiter.duels.selectors.readiness import seat_cards
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.selectors.terms import terms_of
from arbiter.duels.services import challenges
from arbiter.duels.views.taken_seats import INVITED, explain_taken_seat
from arbiter.editor import mark_saved
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.pages.rulebooks import game_or_404
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.specforms import SpecForm
from arbiter.story.selectors.story import opening_of
from arbiter.story.services import narrating
from arbiter.visitors import user_of, visitor_of
from rules.core.proof import seed_hash
from rules.core.system import AnySystem


@require_http_methods(["GET", "POST"])
@permit(Can.PLAY, chronicle=Chronicle)
@limited("writes", only_posts=True)
def challenge(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    player = user_of(request)
    game = _chosen_game(request, chronicle)
    form = ChallengeForm(request.POST or None, player=player, chronicle=chronicle, game=game)
    form.initial["opponents"] = request.GET.getlist("opponent")
    usual = chronicle.default_options.get(game.id)
    options = SpecForm(
        game.options_form(), request.POST or None, initial_json=usual, prefix="terms"
    )
    pace = TimingForm(request.POST or None, like=usual_pace(chronicle.pk))
    if form.is_valid() and options.is_valid() and pace.is_valid():
        with refusals_on(form):
            duel = narrating.issue_challenge(
                chronicle=chronicle,
                challenger=player,
                system=game.id,
                options=options.filled,
                pace=pace.instance,
                **form.answers(),
            )
            return mark_saved(request, redirect(duel))
    context = {"chronicle": chronicle, "game": game, "games": chronicle.games()}
    return render(
        request, "duels/new.html", {**context, "form": form, "options": options, "pace": pace}
    )


def render_challenge(
    request: HttpRequest, duel: Duel, form: AcceptForm | None = None
) -> HttpResponse:
    visitor = visitor_of(request)
    seat = visitor.seat_in(duel)
    is_open = duel.status == Duel.Status.CHALLENGE
    if is_open and may(visitor, Can.ANSWER_CHALLENGE, duel):
        form = form or AcceptForm(None, player=user_of(request), duel=duel)
    context = {
        "duel": duel,
        "is_open": is_open,
        "seats": seat_cards(duel),
        "invitation": _invitation(request, duel) if is_open else "",
        "seed_hash": seed_hash(duel.server_seed),
        "own_seat": seat,
        "snapshot": Snapshot(duel, seat),
        "has_open_seat": any(each.is_open for each in duel.seats.all()),
        "terms": list(terms_of(duel)),
        "opening": opening_of(duel),
        "form": form,
        "may_arrange": may(visitor, Can.ARRANGE, duel),
    }
    return render(request, "duels/challenge.html", context)


@require_http_methods(["GET", "POST"])
@explain_taken_seat
@permit(Can.ANSWER_CHALLENGE, duel=find_duel)
def accept(request: HttpRequest, duel: Duel) -> HttpResponse:
    if request.method == "GET" or duel.has_begun:
        return redirect(duel)
    form = AcceptForm(request.POST, player=user_of(request), duel=duel)
    if form.is_valid():
        with refusals_on(form):
            try:
                with transaction.atomic():
                    challenges.accept_challenge(duel=duel, player=form.player, **form.answers())
            except challenges.TermsChanged as changed:
                messages.warning(request, str(changed))
    return render_challenge(request, duel, form) if form.errors else redirect(duel)


@require_POST
@permit(Can.SET_TERMS, duel=find_duel)
def call_off(request: HttpRequest, duel: Duel) -> HttpResponse:
    with refusals_as_messages(request):
        challenges.call_off(duel=duel, by=user_of(request))
    return redirect(duel)


@require_http_methods(["GET", "POST"])
@permit(Can.SET_TERMS, duel=find_duel)
@limited("writes", only_posts=True)
def terms(request: HttpRequest, duel: Duel) -> HttpResponse:
    if duel.status != Duel.Status.CHALLENGE:
        return redirect(duel)
    spec = duel.game.options_form()
    form = SpecForm(spec, request.POST or None, initial_json=duel.options, prefix="terms")
    if form.is_valid():
        with refusals_on(form):
            challenges.change_terms(duel=duel, by=user_of(request), options=form.filled)
            return redirect(duel)
    return render(request, "duels/terms.html", {"duel": duel, "form": form})


def _invitation(request: HttpRequest, duel: Duel) -> str:
    """One link that leads anyone, even without an account, to an open seat."""
    visitor, path = visitor_of(request), duel.get_absolute_url()
    if not any(seat.is_open for seat in duel.seats.all()) or not may(visitor, Can.SET_TERMS, duel):
        return ""
    if may(visitor, Can.INVITE, duel.chronicle):
        return request.build_absolute_uri(invitation_link(duel.chronicle, next=path))
    return request.build_absolute_uri(f"{path}?{INVITED}")


def _chosen_game(request: HttpRequest, chronicle: Chronicle) -> AnySystem:
    """The game asked for, or else that of the player's newest sheet."""
    newest = chronicle.sheets.filter(owner=user_of(request)).order_by("pk").last()
    usual = (game.id for game in chronicle.games() if newest and game.id == newest.system)
    return game_or_404(request.GET.get("system") or next(usual, ""), chronicle)

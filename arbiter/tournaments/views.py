from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbiter.chronicles.models import Chronicle
from arbiter.duels.selectors.ways_out import FAIR_WAIT
from arbiter.files import download
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can, may
from arbiter.refusals import refusals_as_messages, refusals_on
from arbiter.tournaments.forms import SignUpForm
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.selectors.hold_ups import absentees, end_of_last_call, neglected_bouts
from arbiter.tournaments.selectors.ladders import ladder_of
from arbiter.tournaments.selectors.previews import preview_departure
from arbiter.tournaments.selectors.progress import Progress, progress_of
from arbiter.tournaments.selectors.sections import rounds_to_spell_out, sections_of
from arbiter.tournaments.selectors.tables import placings_of
from arbiter.tournaments.selectors.terms import terms_of
from arbiter.tournaments.services import amending, entering, unblocking
from arbiter.visitors import user_of, visitor_of


def find_tournament(pk: int) -> Tournament:
    return get_object_or_404(Tournament.objects.select_related("chronicle"), pk=pk)


@permit(Can.VISIT, tournament=find_tournament)
@require_safe
def show(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    visitor, progress = visitor_of(request), progress_of(tournament)
    mine = progress.entry_of(visitor.user)
    sections, asked = sections_of(progress), request.GET.get("round", "")
    context = {
        "tournament": tournament,
        "entries": progress.field,
        "sections": sections,
        "has_qualifiers": progress.draw.has_qualifiers,
        "asked_round": asked,
        "spelt_out": rounds_to_spell_out(sections, asked=asked),
        "placings": placings_of(progress),
        "terms": terms_of(progress),
        "mine": mine,
        "my_bouts": [
            b
            for b in progress.bouts
            if (b.is_running or b.is_reopened) and mine in (b.home, b.away)
        ],
        "in_doubt": progress.in_doubt,
        "last_call_ends": end_of_last_call(tournament),
        "may_play": may(visitor, Can.PLAY, tournament),
        "may_run": may(visitor, Can.RUN, tournament),
    }
    return render(request, "tournaments/tournament.html", context)


@permit(Can.VISIT, tournament=find_tournament)
@require_safe
def export(
    request: HttpRequest, tournament: Tournament, write: Callable[[Progress], str], kind: str
) -> HttpResponse:
    name = f"{slugify(tournament.name, allow_unicode=True) or 'tournament'}-{kind}.csv"
    return download(write(progress_of(tournament)), name, "text/csv; charset=utf-8")


@permit(Can.PLAY, tournament=find_tournament)
@require_http_methods(["GET", "POST"])
@limited("writes", only_posts=True)
def sign_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    player = user_of(request)
    form = SignUpForm(tournament, player, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            entering.sign_up(tournament=tournament, player=player, **form.cleaned_data)
            return redirect(tournament)
    return render(request, "tournaments/sign_up.html", {"tournament": tournament, "form": form})


@permit(Can.PLAY, tournament=find_tournament)
@require_POST
def check_in(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_as_messages(request):
        entering.check_in(tournament=tournament, player=user_of(request))
    return redirect(tournament)


@permit(Can.PLAY, tournament=find_tournament)
@require_http_methods(["GET", "POST"])
def withdraw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            amending.withdraw(tournament=tournament, player=user_of(request))
            messages.success(request, _("You have withdrawn."))
        return redirect(tournament)
    progress = progress_of(tournament)
    entry = progress.entry_of(user_of(request))
    if entry is None:
        return redirect(tournament)
    preview = entry.is_in_draw and preview_departure(progress, entry=entry, disqualify=False)
    context = {"tournament": tournament, "entry": entry, "preview": preview}
    return render(request, "tournaments/withdraw.html", context)


@permit(Can.PLAY, tournament=find_tournament)
@require_http_methods(["GET", "POST"])
@limited("writes", only_posts=True)
def last_call(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        act = unblocking.go_on if "go_on" in request.POST else unblocking.give_last_call
        with refusals_as_messages(request):
            act(tournament=tournament, player=user_of(request))
        return redirect(tournament)
    since, ends = tournament.last_call_at, end_of_last_call(tournament)
    context = {"tournament": tournament, "days": FAIR_WAIT.days, "ends": ends}
    if since and ends and ends <= timezone.now():
        progress = progress_of(tournament)
        context |= {
            "has_run_out": True,
            "absentees": absentees(progress, since=since),
            "in_doubt": progress.in_doubt,
            "neglected": neglected_bouts(progress, since=since),
        }
    return render(request, "tournaments/last_call.html", context)


@permit(Can.VISIT, chronicle=Chronicle)
@require_safe
def ladder(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    ladders = [
        (game, ladder_of(chronicle=chronicle, system=game.id))
        for game in chronicle.games(with_retired=True)
    ]
    context = {"chronicle": chronicle, "ladders": [each for each in ladders if each[1]]}
    return render(request, "tournaments/ladder.html", context)

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbiter.chronicles.models import Chronicle
from arbiter.guards import permit
from arbiter.limits import limited
from arbiter.permissions import Can
from arbiter.refusals import refusals_on
from arbiter.trials import services
from arbiter.trials.forms import TrialForm
from arbiter.trials.models import Trial

MAX_LISTED = 20


@require_http_methods(["GET", "POST"])
@permit(Can.RUN, chronicle=Chronicle)
@limited("replays", only_posts=True)
def index(request: HttpRequest, chronicle: Chronicle, system: str = "") -> HttpResponse:
    games = [game for game in chronicle.games() if game.coach]
    game = next((each for each in games if system in ("", each.id)), None)
    if game is None:
        raise Http404
    form = TrialForm(request.POST or None, chronicle=chronicle, game=game)
    if form.is_valid():
        with refusals_on(form):
            trial = services.start_trial(chronicle=chronicle, game=game, **form.cleaned_data)
            return redirect(trial)
    trials = chronicle.trials.all()[:MAX_LISTED]
    context = {"chronicle": chronicle, "games": games, "game": game, "form": form, "trials": trials}
    return render(request, "trials/index.html", context)


@require_safe
@permit(Can.RUN, trial=Trial)
def trial(request: HttpRequest, trial: Trial) -> HttpResponse:
    score = trial.score
    rates = [(seat, wins, score.rate(seat)) for seat, wins in score.wins.items()]
    return render(request, "trials/trial.html", {"trial": trial, "score": score, "rates": rates})


@require_POST
@permit(Can.RUN, trial=Trial)
def stop(request: HttpRequest, trial: Trial) -> HttpResponse:
    services.stop_trial(trial=trial)
    return redirect(trial)

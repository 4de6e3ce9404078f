"""Playing a trial, a slice at a time, so that other slow work gets its turn in between."""

import time

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.broadcasts import nudge
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Seat
from arbiter.duels.services.starting import distinct_name
from arbiter.pacing import give_way, giving_way
from arbiter.queueing import queue_after_commit
from arbiter.trials.models import Trial
from rules.core.bots import Level
from rules.core.codec import Json, dump, load
from rules.core.referee import Referee
from rules.core.refusals import Refused
from rules.core.setup import Entrant, Setup
from rules.core.system import AnySystem
from rules.core.trials import Score, bot, run_trial

SLICE_SECONDS = 2


def start_trial(
    *,
    chronicle: Chronicle,
    game: AnySystem,
    one: Entrant,
    other: Entrant,
    duels: int,
    with_proposals: bool = False,
) -> Trial:
    seats = (one, replace(other, name=distinct_name(other.name, [Seat(name=one.name)])))
    options = game.read_options(chronicle.default_options.get(game.id, {}))
    setup = Setup(seats, options, _definitions(chronicle, game, with_proposals))
    Referee(game).start(setup)  # refuses here what would stop the first duel
    try:
        with transaction.atomic():
            trial = chronicle.trials.create(
                system=game.id,
                setup=dump(setup),
                duels=duels,
                counted=dump(Score({seat.name: 0 for seat in seats})),
            )
    except IntegrityError:
        raise Refused(_("Another trial is under way. Wait for it, or stop it.")) from None
    _queue(trial.pk, played=0)
    return trial


def stop_trial(*, trial: Trial, trouble: str = "") -> None:
    """Stop a trial early. The duels played so far still count."""
    running = Trial.objects.filter(pk=trial.pk, status=Trial.Status.RUNNING)
    running.update(status=Trial.Status.STOPPED, trouble=trouble)
    nudge(trial.topic)


def play_slice(*, trial_id: int, played: int) -> None:
    """Play a trial's next few duels, and queue the rest.

    Of several tasks that start from the same duel, one saves and queues the next.
    """
    unchanged = Trial.objects.filter(pk=trial_id, played=played, status=Trial.Status.RUNNING)
    if (trial := unchanged.first()) is None:
        return
    try:
        score = _play_on(trial)
    except Refused as refused:
        stop_trial(trial=trial, trouble=str(refused))
        return
    status = Trial.Status.RUNNING if score.played < trial.duels else Trial.Status.DONE
    progress = {"played": score.played, "counted": dump(score), "changed_at": timezone.now()}
    if unchanged.update(status=status, **progress):
        nudge(trial.topic)
        if status == Trial.Status.RUNNING:
            _queue(trial_id, played=score.played)


def _play_on(trial: Trial) -> Score:
    setup, until = load(trial.setup, Setup), time.monotonic() + SLICE_SECONDS
    player = bot(trial.game, Level.HARD, should_stop=_give_way_and_go_on)
    players = {seat.name: player for seat in setup.seats}
    scores = run_trial(
        trial.game, setup, duels=trial.duels, seed=trial.seed, players=players, resume=trial.score
    )
    with giving_way():
        return next(s for s in scores if s.played == trial.duels or time.monotonic() >= until)


def _give_way_and_go_on() -> bool:
    """A trial's bots never stop early, or its result would depend on the machine."""
    give_way()
    return False


def _definitions(chronicle: Chronicle, game: AnySystem, with_proposals: bool) -> tuple[Json, ...]:
    if not with_proposals:
        return chronicle.definitions_for(game.id)
    own = chronicle.definitions.filter(system=game.id).order_by("pk")
    return tuple(content for each in own if (content := each.proposed or each.approved))


def _queue(trial_id: int, *, played: int) -> None:
    queue_after_commit("arbiter.trials.tasks.play", trial_id, played)

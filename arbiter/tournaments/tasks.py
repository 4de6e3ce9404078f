from contextlib import suppress

from celery import shared_task
from django.utils import timezone

from arbiter.accounts.models import User
from arbiter.duels.selectors.ways_out import FAIR_WAIT
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.services.advancing import advance_tournament, unprocessed_bouts
from arbiter.tournaments.services.amending import withdraw
from arbiter.tournaments.services.notifying import call_to_check_in
from arbiter.tournaments.services.starting import start_on_time
from arbiter.tournaments.services.unblocking import tell_if_run_out
from rules.core.refusals import Refused


@shared_task(name="arbiter.tournaments.tasks.withdraw_leaver")
def withdraw_leaver(tournament_id: int, user_id: int) -> None:
    with suppress(Refused):  # they are out already
        withdraw(tournament=Tournament(pk=tournament_id), player=User(pk=user_id))


@shared_task(name="arbiter.tournaments.tasks.advance")
def advance(tournament_id: int) -> None:
    advance_tournament(tournament_id=tournament_id)


@shared_task(name="arbiter.tournaments.tasks.start")
def start(tournament_id: int) -> None:
    start_on_time(tournament_id=tournament_id)


@shared_task(name="arbiter.tournaments.tasks.sweep")
def sweep() -> None:
    """Start what is due, take in results whose task was lost, and retry duels that were refused."""
    now, gathering = timezone.now(), Tournament.objects.filter(status=Tournament.Status.GATHERING)
    for tournament in gathering.filter(check_in_at__lte=now):
        call_to_check_in(tournament=tournament)
    due = gathering.filter(starts_at__lte=now)
    for tournament_id in due.values_list("pk", flat=True):
        start.delay(tournament_id)
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    for tournament in running.filter(last_call_at__lte=now - FAIR_WAIT):
        tell_if_run_out(tournament=tournament)
    stuck = running.exclude(trouble="")
    behind = unprocessed_bouts().values_list("tournament", flat=True)
    for tournament_id in {*stuck.values_list("pk", flat=True), *behind}:
        advance.delay(tournament_id)

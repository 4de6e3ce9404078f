from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from arbiter.duels.models import Duel
from arbiter.duels.services import enforcing
from arbiter.duels.services.challenges import recheck_sheets
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.unblocking import stop_waiting_for_nobody
from arbiter.liveness import is_web_server_silent

REQUEUE_AFTER = timedelta(seconds=3)


@shared_task(name="arbiter.duels.tasks.resolve")
def resolve(duel_id: int) -> None:
    resolve_step(duel_id=duel_id)


@shared_task(name="arbiter.duels.tasks.sweep")
def sweep() -> None:
    """Queue again each complete step whose task was lost with a worker or the broker."""
    waiting = Duel.objects.filter(complete_at__lte=timezone.now() - REQUEUE_AFTER)
    for duel_id in waiting.order_by("complete_at").values_list("pk", flat=True):
        resolve.delay(duel_id)


@shared_task(name="arbiter.duels.tasks.check_waits")
def check_waits(chronicle_id: int) -> None:
    """Let a chronicle's duels go on that wait for a storyteller who has gone."""
    for duel in Duel.objects.filter(chronicle=chronicle_id, status=Duel.Status.RUNNING):
        stop_waiting_for_nobody(duel=duel)


@shared_task(name="arbiter.duels.tasks.check_challenges")
def check_challenges(chronicle_id: int) -> None:
    for duel in Duel.objects.filter(chronicle=chronicle_id, status=Duel.Status.CHALLENGE):
        recheck_sheets(duel=duel)


@shared_task(name="arbiter.clocks.tasks.tick")
def tick() -> None:
    """Queue `enforce` for each duel with a reminder or a deadline that is due.

    Time counts only while players can reach the site and a worker can resolve their orders.
    """
    if is_web_server_silent():
        return
    enforcing.record_heartbeat()
    for duel_id in enforcing.duels_due():
        enforce.delay(duel_id)


@shared_task(name="arbiter.clocks.tasks.enforce")
def enforce(duel_id: int) -> None:
    if enforcing.has_recent_heartbeat():
        enforcing.enforce(duel_id=duel_id)

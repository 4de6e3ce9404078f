from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from arbiter.duels.models import Duel
from arbiter.duels.services import enforcing
from arbiter.duels.services.resolving import resolve_step
from arbiter.liveness import is_web_server_silent

PATIENCE = timedelta(seconds=3)


@shared_task(name="arbiter.duels.tasks.resolve")
def resolve(duel_id: int) -> None:
    resolve_step(duel_id=duel_id)


@shared_task(name="arbiter.duels.tasks.sweep")
def sweep() -> None:
    """Queue again each complete step whose task was lost with a worker or the broker."""
    waiting = Duel.objects.filter(complete_at__lte=timezone.now() - PATIENCE)
    for duel_id in waiting.order_by("complete_at").values_list("pk", flat=True):
        resolve.delay(duel_id)


@shared_task(name="arbiter.clocks.tasks.tick")
def tick() -> None:
    """Time counts only while players can reach the site and a worker can resolve their orders."""
    if is_web_server_silent():
        return
    enforcing.note_that_site_is_up()
    for duel_id in enforcing.duels_to_look_at():
        enforce.delay(duel_id)


@shared_task(name="arbiter.clocks.tasks.enforce")
def enforce(duel_id: int) -> None:
    if enforcing.has_been_up_lately():
        enforcing.enforce(duel_id=duel_id)

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from arbiter.trials.models import Trial
from arbiter.trials.services import play_slice

REQUEUE_AFTER = timedelta(minutes=1)


@shared_task(name="arbiter.trials.tasks.play")
def play(trial_id: int, played: int) -> None:
    play_slice(trial_id=trial_id, played=played)


@shared_task(name="arbiter.trials.tasks.sweep")
def sweep() -> None:
    """Take up again each trial whose task was lost with a worker or the broker."""
    stalled = Trial.objects.filter(
        status=Trial.Status.RUNNING, changed_at__lte=timezone.now() - REQUEUE_AFTER
    )
    for trial_id, played in stalled.values_list("pk", "played"):
        play.delay(trial_id, played)

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from arbiter.bots.playing import play_seat
from arbiter.bots.waking import next_bots
from arbiter.duels.models import Seat

REQUEUE_AFTER = timedelta(seconds=5)


@shared_task(name="arbiter.bots.tasks.play")
def play(seat_id: int) -> None:
    play_seat(seat_id=seat_id)


@shared_task(name="arbiter.bots.tasks.sweep")
def sweep() -> None:
    """Wake again each duel's bots, if their task was lost with a worker or the broker."""
    stalled = Seat.objects.filter(duel__changed_at__lte=timezone.now() - REQUEUE_AFTER)
    for seat_id in next_bots(stalled):
        play.delay(seat_id)

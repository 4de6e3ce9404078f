from datetime import timedelta

from celery import shared_task
from django.db.models import Exists, OuterRef
from django.utils import timezone

from arbiter.bots.playing import play_seat
from arbiter.duels.models import Duel, Order, Seat

REQUEUE_AFTER = timedelta(seconds=5)


@shared_task(name="arbiter.bots.tasks.play")
def play(seat_id: int) -> None:
    play_seat(seat_id=seat_id)


@shared_task(name="arbiter.bots.tasks.sweep")
def sweep() -> None:
    """Wake again each bot whose task was lost with a worker or the broker."""
    silent = Seat.objects.exclude(bot="").filter(
        ~Exists(Order.objects.sealed().filter(seat=OuterRef("pk"))),
        is_asked=True,
        duel__status=Duel.Status.RUNNING,
        duel__changed_at__lte=timezone.now() - REQUEUE_AFTER,
    )
    for seat_id in silent.values_list("pk", flat=True):
        play.delay(seat_id)

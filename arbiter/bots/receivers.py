from typing import Any

from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Duel
from arbiter.queueing import queue_after_commit


@receiver([signals.asking_began, signals.seat_changed_hands])
def wake_bots(duel: Duel, **kwargs: Any) -> None:
    for seat in duel.seats.all():
        if seat.bot and seat.is_asked:
            queue_after_commit("arbiter.bots.tasks.play", seat.pk)

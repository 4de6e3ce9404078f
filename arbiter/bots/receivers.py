from typing import Any

from django.dispatch import receiver

from arbiter.bots.waking import wake_next_bot
from arbiter.duels import signals
from arbiter.duels.models import Duel


@receiver([signals.asking_began, signals.seat_changed_hands])
def wake_bots(duel: Duel, **kwargs: Any) -> None:
    if any(seat.bot and seat.is_asked for seat in duel.seats.all()):
        wake_next_bot(duel_id=duel.pk)

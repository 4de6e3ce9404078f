from typing import Any

from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Duel
from arbiter.queueing import queue_after_commit
from arbiter.tournaments.models import Bout


@receiver(signals.result_changed)
def queue_advance(duel: Duel, **kwargs: Any) -> None:
    # Only queued: taking a tournament's lock inside a duel's could deadlock.
    for tournament_id in Bout.objects.filter(duel=duel).values_list("tournament", flat=True):
        queue_after_commit("arbiter.tournaments.tasks.advance", tournament_id)

"""News of a duel for those who follow it."""

from typing import Any

from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Duel
from arbiter.notices.following import follows_of
from arbiter.queueing import queue_after_commit


@receiver([signals.steps_shown, signals.called_off])
def moved_on(duel: Duel, **kwargs: Any) -> None:
    # Only queued: a crowd of followers must not hold up the round.
    if follows_of(duel).exists():
        queue_after_commit("arbiter.notices.tasks.tell_followers", duel.pk)

"""A change elsewhere in a chronicle can leave a duel or a challenge waiting for nothing."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from arbiter.chronicles.models import Membership
from arbiter.queueing import queue_after_commit


@receiver([post_save, post_delete], sender=Membership)
def check_waits(instance: Membership, created: bool = False, **kwargs: Any) -> None:
    if not created:
        queue_after_commit("arbiter.duels.tasks.check_waits", instance.chronicle_id)

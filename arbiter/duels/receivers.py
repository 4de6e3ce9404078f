"""A change elsewhere in a chronicle can leave a duel or a challenge waiting for nothing."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from arbiter.chronicles.models import Definition, Membership
from arbiter.queueing import queue_after_commit
from arbiter.sheets.models import Sheet


@receiver([post_save, post_delete], sender=Membership)
def check_waits(instance: Membership, created: bool = False, **kwargs: Any) -> None:
    if not created:
        queue_after_commit("arbiter.duels.tasks.check_waits", instance.chronicle_id)


@receiver([post_save, post_delete], sender=Definition)
@receiver(post_save, sender=Sheet)
def check_challenges(instance: Definition | Sheet, created: bool = False, **kwargs: Any) -> None:
    if not created:
        queue_after_commit("arbiter.duels.tasks.check_challenges", instance.chronicle_id)

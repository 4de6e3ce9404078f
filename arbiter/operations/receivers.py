from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from arbiter.duels.models import Step
from arbiter.operations.metrics import observe_resolution


@receiver(post_save, sender=Step)
def time_step(instance: Step, created: bool, **kwargs: Any) -> None:
    if created and instance.kind == Step.Kind.ORDERS and instance.duel.complete_at:
        transaction.on_commit(partial(observe_resolution, instance.duel.complete_at), robust=True)

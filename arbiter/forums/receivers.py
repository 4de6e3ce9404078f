from collections.abc import Sequence

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Duel, Step
from arbiter.forums.deliveries import alerts, mentions
from arbiter.forums.deliveries.services import queue_mention, queue_narration, queue_steps
from arbiter.forums.models import Destination
from arbiter.notices.models import Notice
from arbiter.notices.outbox import channel
from arbiter.story.models import Narration
from arbiter.story.signals import narrated


@receiver(signals.steps_shown)
def post_steps(duel: Duel, steps: Sequence[Step], **kwargs: object) -> None:
    queue_steps(duel=duel, steps=steps)


@receiver(narrated)
def post_narration(narration: Narration, **kwargs: object) -> None:
    queue_narration(narration=narration)


@channel("discord")
def mention(notice: Notice) -> None:
    if mentions.is_wanted(notice) and notice.duel:
        queue_mention(notice=notice, duel=notice.duel)


@receiver(pre_delete, sender=Destination)
def forget_destination(instance: Destination, **kwargs: object) -> None:
    alerts.retract_all(instance)

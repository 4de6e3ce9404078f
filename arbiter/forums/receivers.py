from collections.abc import Sequence

from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Duel, Step
from arbiter.forums.deliveries.services import queue_steps


@receiver(signals.steps_shown)
def post_steps(duel: Duel, steps: Sequence[Step], **kwargs: object) -> None:
    queue_steps(duel=duel, steps=steps)

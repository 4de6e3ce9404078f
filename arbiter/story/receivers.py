from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Step
from arbiter.story.services.correcting import carry_corrections_back


@receiver(signals.steps_shown)
def undone(steps: Sequence[Step], **kwargs: Any) -> None:
    for step in steps:
        if step.undoes:
            carry_corrections_back(step.undoes)

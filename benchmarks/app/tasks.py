import os
import time
from contextlib import suppress
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db.models.signals import post_save
from django.dispatch import receiver

from arbiter import broadcasts
from arbiter.duels.models import Step


@shared_task
def push() -> None:
    broadcasts.send([(broadcasts.topic_group("floor"), {"type": "topic.nudge"})])


@receiver(post_save, sender=Step)
def stall_if_asked(**kwargs: Any) -> None:
    """Lets the drill kill a worker when it has written a step and not yet committed it."""
    with suppress(FileNotFoundError):
        (settings.DATA_DIR / "stall").rename(settings.DATA_DIR / f"stalled-{os.getpid()}")
        time.sleep(60)

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save
from django.dispatch import receiver

from arbiter.duels.models import Step


@shared_task
def push() -> None:
    from arbiter import broadcasts  # release 1.0, which also loads this module, has none

    broadcasts.send([(broadcasts.topic_group("floor"), {"type": "topic.nudge"})])


@receiver(post_save, sender=Step)
def stall_if_asked(**kwargs: Any) -> None:
    """Lets the drill kill a worker when it has written a step and not yet committed it."""
    with suppress(FileNotFoundError):
        (settings.DATA_DIR / "stall").rename(settings.DATA_DIR / f"stalled-{os.getpid()}")
        time.sleep(60)


@receiver(connection_created)
def log_queries_if_asked(connection: Any, **kwargs: Any) -> None:
    if "QUERY_LOG" in os.environ and log_query not in connection.execute_wrappers:
        # First, since Django removes a temporary wrapper from the end.
        connection.execute_wrappers.insert(0, log_query)


def log_query(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    with Path(os.environ["QUERY_LOG"]).open("a") as log:
        print(*sql.split(), file=log)
    return execute(sql, *arguments)

"""The Celery application. Every kind of process imports this module first."""

import gc
import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging, worker_ready

# Collect garbage after this many new objects. One request passes Python's default several times.
gc.set_threshold(20_000)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duelarcane.settings")

app = Celery("duelarcane")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def keep_django_logging(**kwargs: Any) -> None:
    """Stops Celery from installing its own log handlers, which would print tasks' arguments."""


@worker_ready.connect
def freeze_loaded_objects(**kwargs: Any) -> None:
    gc.freeze()  # or every full collection would look at every module again

"""Celery's scheduler, made to survive a clock that is set back."""

import logging
from typing import Any

from celery import beat

logger = logging.getLogger(__name__)

TOLERANCE = 1  # second


class Scheduler(beat.Scheduler):
    """Celery's scheduler, mended to go on sending tasks when the system's clock is set back."""

    max_interval = 5  # seconds between looks at the clock

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        latest = max(entry.last_run_at or now for entry in self.schedule.values())
        if (seconds := (latest - now).total_seconds()) > TOLERANCE:
            logger.warning("The clock went back by %d seconds. The schedule starts again.", seconds)
            for entry in self.schedule.values():
                entry.last_run_at = min(entry.last_run_at or now, now)
            self.populate_heap()
        return super().tick(*args, **kwargs)

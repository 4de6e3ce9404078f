from datetime import UTC, datetime, timedelta

import pytest

from arbiter.clocks.models import Clock, Heartbeat
from arbiter.duels import tasks
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.resolving import resolve_step
from tests.arbiter.clocks.hours import NOON


@pytest.fixture
def timed(duel, time_machine):
    """Give the duel a day for each step, from noon."""
    time_machine.move_to(NOON, tick=False)

    def timed(**timing):
        set_clock(duel=duel, pace=Clock(**{"hours": 24, **timing}))
        duel.refresh_from_db()

    return timed


@pytest.fixture
def wait(duel, time_machine):
    """Let hours pass, with the site up unless it is said to be down."""

    def wait(hours, *, down=False):
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": datetime.now(UTC)})
        time_machine.shift(timedelta(hours=hours))
        if not down:
            Heartbeat.objects.update(at=datetime.now(UTC))
        tasks.tick()
        resolve_step(duel_id=duel.pk)
        duel.refresh_from_db()

    return wait

"""The checks behind `/readyz`: everything that must work for duels to move."""

from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from arbiter.duels.models import Duel
from arbiter.liveness import seconds_silent
from arbiter.operations import storage

# Seconds without a sign of life. The slow workers may all be busy with long simulations.
MAX_SILENCE = {"rounds": 20, "bots": 120, "slow": 300}
MAX_WAIT = timedelta(minutes=1)  # of a step that has all its orders


def checks() -> dict[str, bool]:
    workers = {
        f"{queue}_worker": seconds_silent(queue=queue) <= longest
        for queue, longest in MAX_SILENCE.items()
    }
    return {**_database_checks(), "disk": storage.can_write(), **workers}


def _database_checks() -> dict[str, bool]:
    try:
        is_stuck = Duel.objects.filter(complete_at__lte=timezone.now() - MAX_WAIT).exists()
    except DatabaseError:
        return {"database": False}
    return {"database": True, "steps": not is_stuck}

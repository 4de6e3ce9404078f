"""Whether rounds are being resolved, judged by a task that goes the way that theirs do."""

from contextlib import suppress

from django.db import DatabaseError, connection

from arbiter.liveness import silence_of

# Seconds without a sign of life. The slow workers may all be busy with long simulations.
LONGEST_SILENCE = {"rounds": 20, "bots": 120, "slow": 300}


def checks() -> dict[str, bool]:
    workers = {
        f"{queue}_worker": silence_of(queue=queue) <= longest
        for queue, longest in LONGEST_SILENCE.items()
    }
    return {"database": _database_answers(), **workers}


def _database_answers() -> bool:
    with suppress(DatabaseError), connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        return True
    return False

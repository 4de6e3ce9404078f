"""The checks behind `/readyz`: the database, and a sign of life from each queue's worker."""

from contextlib import suppress

from django.db import DatabaseError, connection

from arbiter.liveness import seconds_silent

# Seconds without a sign of life. The slow workers may all be busy with long simulations.
MAX_SILENCE = {"rounds": 20, "bots": 120, "slow": 300}


def checks() -> dict[str, bool]:
    workers = {
        f"{queue}_worker": seconds_silent(queue=queue) <= longest
        for queue, longest in MAX_SILENCE.items()
    }
    return {"database": _database_answers(), **workers}


def _database_answers() -> bool:
    with suppress(DatabaseError), connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        return True
    return False

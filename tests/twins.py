"""Twin duels: the same duel played twice, differing in one secret."""

import re
from contextlib import contextmanager

import time_machine
from django.core.cache import caches
from django.db import connection, transaction

from arbiter.duels.models import Order

_ONE_TIME_VALUES = re.compile(r"\b[A-Za-z0-9]{64}\b|nonce=\"[^\"]*\"")  # CSRF masks and nonces


def masked(text, duel):
    """Without the salted hashes, which differ even between two duels with the same secret."""
    hashes = [*Order.objects.filter(seat__duel=duel).values_list("commitment", flat=True)]
    hashes += duel.steps.values_list("chain", flat=True)
    for digest in hashes:
        text = re.sub(f"{digest[:8]}[0-9a-f]*", "#", text)
    return _ONE_TIME_VALUES.sub("#", text)


@contextmanager
def rolled_back():
    """Takes back all that the block stores, and the ids that it uses up, which pages show."""
    with transaction.atomic(), connection.cursor() as cursor:
        sequences = []
        if connection.vendor == "postgresql":  # whose sequences are outside of transactions
            cursor.execute("SELECT sequencename, last_value FROM pg_sequences")
            sequences = cursor.fetchall()
        yield
        for name, last in sequences:
            cursor.execute("SELECT setval(%s, %s, %s)", [f'"{name}"', last or 1, bool(last)])
        transaction.set_rollback(True)


def twins(duel, secrets, act, observe):
    """What `observe()` sees after `act(secret)`, for each secret, from one starting point."""
    seen = []
    with time_machine.travel(duel.changed_at, tick=False):
        for secret in secrets:
            with rolled_back():
                duel.refresh_from_db()
                caches["template_fragments"].clear()  # or a twin could get the HTML of the last
                act(secret)
                seen.append({name: masked(text, duel) for name, text in observe().items()})
    return seen

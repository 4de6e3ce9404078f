"""Twin duels: the same duel played twice, differing in one secret."""

import re

import time_machine
from django.core.cache import caches
from django.db import transaction

from arbiter.duels.models import Order

_ONE_TIME_VALUES = re.compile(r"\b[A-Za-z0-9]{64}\b|nonce=\"[^\"]*\"")  # CSRF masks and nonces


def masked(text, duel):
    """Without the salted hashes, which differ even between two duels with the same secret."""
    hashes = [*Order.objects.filter(seat__duel=duel).values_list("commitment", flat=True)]
    hashes += duel.steps.values_list("chain", flat=True)
    for digest in hashes:
        text = re.sub(f"{digest[:8]}[0-9a-f]*", "#", text)
    return _ONE_TIME_VALUES.sub("#", text)


def twins(duel, secrets, act, observe):
    """What `observe()` sees after `act(secret)`, for each secret, from one starting point."""
    seen = []
    with time_machine.travel(duel.changed_at, tick=False):
        for secret in secrets:
            with transaction.atomic():
                duel.refresh_from_db()
                caches["template_fragments"].clear()  # or a twin could get the HTML of the last
                act(secret)
                seen.append({name: masked(text, duel) for name, text in observe().items()})
                transaction.set_rollback(True)
    return seen

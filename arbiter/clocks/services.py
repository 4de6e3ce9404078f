"""Changing a chronicle's paces. A running clock is moved by `duels.services.deadlines`."""

from django.db import transaction

from arbiter.clocks.models import Pace


@transaction.atomic
def save_pace(*, pace: Pace) -> None:
    """Save a pace. If it is the usual one, the chronicle's earlier usual pace stops being so."""
    if pace.is_usual:
        pace.chronicle.paces.update(is_usual=False)
    pace.save()

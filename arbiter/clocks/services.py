"""Changing a chronicle's paces. A running clock is moved by `duels.services.deadlines`."""

from django.db import transaction

from arbiter.clocks.models import Pace


@transaction.atomic
def save_pace(*, pace: Pace) -> None:
    """A chronicle has one usual pace, so a new one takes the last one's place."""
    if pace.is_usual:
        pace.chronicle.paces.update(is_usual=False)
    pace.save()

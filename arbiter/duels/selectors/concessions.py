"""Finding a concession in a duel's log."""

from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.selectors.rulings import standing_steps
from arbiter.duels.selectors.snapshots import Snapshot


def concession_of(duel: Duel, seat: Seat) -> Step | None:
    """The step in which a seat conceded, unless it has been brought back into the fight since."""
    if seat in Snapshot(duel).fighting:
        return None
    for step in reversed(standing_steps(duel, up_to=duel.shown)):
        if step.ruling and step.ruling["do"] == "retire" and step.ruling["seat"] == seat.name:
            return step if step.ruling.get("by") == seat.name else None
    return None

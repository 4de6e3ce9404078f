"""Finding a concession in a duel's log."""

from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.selectors.snapshots import Snapshot
from rules.core import rulings
from rules.core.codec import load


def concession_of(duel: Duel, seat: Seat) -> Step | None:
    """The step in which a seat conceded, unless it has been brought back into the fight since."""
    if seat in Snapshot(duel).fighting:
        return None
    for step in duel.steps.filter(kind=Step.Kind.RULING, number__lte=duel.shown).reverse():
        ruling = load(step.ruling, rulings.Ruling)
        if isinstance(ruling, rulings.Retire) and ruling.seat == seat.name:
            return step if ruling.by == seat.name else None
    return None

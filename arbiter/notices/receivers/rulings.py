"""A ruling, for those who hear of it neither in a call to move nor in a result."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.selectors.rulings import words_of
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.notices.duels import take_back, tell
from arbiter.notices.models import Kind


@receiver(signals.steps_shown)
def ruled(duel: Duel, steps: Sequence[Step], **kwargs: Any) -> None:
    rulings = [step for step in steps if step.ruling and step.ruling["do"] != "remark"]
    if not rulings or steps[0].number == 0:  # an imported duel's past is no news
        return
    undone = (n for s in rulings if s.undoes for n in range(s.undoes.number, s.number))
    take_back(duel, *(f"ruling {number} " for number in undone))
    before = duel.steps.values_list("outcome", flat=True).get(number=steps[0].number - 1)
    if duel.outcome != before:
        return
    fighting, told = Snapshot(duel).fighting, set[Seat]()
    if duel.asking_since >= steps[0].number:
        told = {seat for seat in duel.seats.all() if seat.is_asked}
    # Each hears of one ruling: the last that concerns them.
    for step in reversed(rulings):
        named = [seat for seat in duel.seats.all() if seat.name == step.ruling.get("seat")]
        if step.ruling.get("by") == step.ruling.get("seat"):
            told.update(named)  # their own concession
        seats = {*named, *(fighting if step.changes_the_board else ())} - told
        tell(duel, seats, Kind.RULING, f"ruling {step.number} made", f"{duel}: {words_of(step)}")
        told |= seats

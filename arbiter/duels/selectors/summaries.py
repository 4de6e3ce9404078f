"""What came of a step, in short: the gauges that moved, and the sentences that matter most."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core.boards import Board
from rules.core.events import OUTCOME, Event, Part

MAX_HEADLINES = 2


@dataclass(frozen=True, slots=True)
class GaugeChange:
    seat: str
    label: str
    before: Fraction
    after: Fraction
    is_deciding: bool  # the seat's first gauge


def gauge_changes(before: Board, after: Board) -> list[GaugeChange]:
    was = {(each.seat, gauge.label): gauge.value for each in before.panels for gauge in each.gauges}
    changes = (
        GaugeChange(panel.seat, gauge.label, old, gauge.value, is_deciding=index == 0)
        for panel in after.panels
        for index, gauge in enumerate(panel.gauges)
        if (old := was.get((panel.seat, gauge.label))) is not None
    )
    return [change for change in changes if change.before != change.after]


def headlines(events: Sequence[Event], board: Board) -> list[Event]:
    """The effects that best say what happened, in their own order.

    A seat's outcome comes first, then a sentence about a deciding gauge. One about another gauge,
    such as "Ada spends 8 mana", is left out, since the changed gauges say it. Among equals the
    later wins: it is the consequence of the earlier. An action that is no one seat's counts as an
    effect.
    """
    deciding = {_stem(gauge.label) for panel in board.panels for gauge in panel.gauges[:1]}
    others = {_stem(gauge.label) for panel in board.panels for gauge in panel.gauges[1:]}

    def weight(event: Event) -> int:
        if event.kind == OUTCOME and event.seat:
            return 4
        words = f"{event.kind.replace('_', ' ')} {event.text.casefold()}"
        if any(stem in words for stem in deciding):
            return 3
        if any(stem in words for stem in others):
            return 0
        return 2 if event.seat else 1

    effects = [
        each
        for each in events
        if (each.part is Part.EFFECT or (each.part is Part.ACTION and not each.seat))
        and weight(each)
    ]
    ranked = sorted(range(len(effects)), key=lambda index: weight(effects[index]))
    return [effects[index] for index in sorted(ranked[-MAX_HEADLINES:])]


def _stem(label: str) -> str:
    return label.casefold().removesuffix("s")

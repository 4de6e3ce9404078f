"""Chooses the few sentences of a step that its card has room for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from rules.core.boards import Board, Gauge
from rules.core.events import Event, Part
from rules.core.quantities import exact


def highlights(events: Sequence[Event], board: Board, *, room: int) -> tuple[str, ...]:
    """The weightiest sentences, in their own order.

    First the blow that felled someone, then the last that each duelist took, then what each did.
    """
    told = [e for e in events if e.part != Part.PROSE and not _is_overtaken(e, board)]
    blows = [event for event in told if _is_a_blow(event, board)]
    # A sentence with a figure is the blow itself, and one without only remarks on it.
    last_blows = {event.seat: event for event in sorted(blows, key=_has_a_figure)}
    last_effects = {event.seat: event for event in told if event.part == Part.EFFECT}
    fallen = {panel.seat for panel in board.panels if panel.out}
    turns: defaultdict[str, Iterator[int]] = defaultdict(count)

    def rank(index: int) -> tuple[float, int]:
        event = told[index]
        if event is last_blows.get(event.seat):
            return (-3 if event.seat in fallen else -1), -index
        if event.seat in fallen and event is last_effects.get(event.seat):
            return -2, -index
        if event.part in (Part.ACTION, Part.QUESTION) or event.kind == "ruling":
            return next(turns[event.seat]), index
        return (0.5, -index) if event in blows else (len(told), index)

    chosen = sorted(range(len(told)), key=rank)[:room]
    return tuple(told[index].text for index in sorted(chosen))


def _is_a_blow(event: Event, board: Board) -> bool:
    """Whether an effect speaks of the gauge that decides the duel: “ward 17”, “1 Wound”."""
    nouns = {_noun(panel.gauges[0]) for panel in board.panels if panel.gauges}
    return event.part == Part.EFFECT and any(
        re.search(rf"\b{noun}\b", event.text, re.IGNORECASE) for noun in nouns
    )


def _is_overtaken(event: Event, board: Board) -> bool:
    """Whether a sentence gives a reading, as in “ward 10”, that its duelist's bar no longer has."""
    gauges = (gauge for panel in board.panels if panel.seat == event.seat for gauge in panel.gauges)
    for gauge in gauges:
        pattern = rf"\b{_noun(gauge)} (?:is now )?([-−]?\d+(?:[./]\d+)?)(?:[.,;)]|$)"
        readings = re.findall(pattern, event.text, re.IGNORECASE)
        if readings and readings[-1] != exact(gauge.value):
            return True
    return False


def _has_a_figure(event: Event) -> bool:
    return any(letter.isdigit() for letter in event.text.replace(event.seat, ""))


def _noun(gauge: Gauge) -> str:
    """A pattern for the word by which sentences call a gauge."""
    return re.escape(gauge.label.split()[0].removesuffix("s")) + "s?"

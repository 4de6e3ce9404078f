"""A step as its duelists' turns: what each wrote, and what each did."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.core.events import Event, Part
from rules.core.secrecy import SecretEvent


@dataclass(slots=True)
class Turn:
    """One seat's part in a step. Held-back prose is a turn of the step that reveals it."""

    seat: str
    step: int  # the one that it was written for
    prose: Event | None = None
    actions: list[Event] = field(default_factory=list)
    disclosed: list[Event] = field(default_factory=list)  # secret then, and public since
    held_from: str = ""  # the title of `step`, if that is an earlier one


def turns_of(
    number: int,
    events: Iterable[Event],
    revealed: Iterable[SecretEvent],
    disclosed: Iterable[Event],
) -> list[Turn]:
    """A step's events, grouped into each seat's turn.

    Prose that was held back comes first, then those who wrote, then those who only acted.
    """
    turns: dict[tuple[int, str], Turn] = {}

    def turn_of(seat: str, step: int = number) -> Turn:
        return turns.setdefault((step, seat), Turn(seat, step))

    for each in revealed:
        if each.event.part is Part.PROSE:
            turn = turn_of(each.event.seat, each.step)
            turn.prose, turn.held_from = each.event, "" if each.step == number else each.title
    for event in sorted(events, key=lambda event: event.part is not Part.PROSE):
        if event.part is Part.PROSE:
            turn_of(event.seat).prose = event
        elif event.part is Part.ACTION and event.seat:
            turn_of(event.seat).actions.append(event)
    for event in disclosed:
        if event.part is Part.ACTION and event.seat:
            turn_of(event.seat).disclosed.append(event)
    return list(turns.values())

"""What happened in a step, as data. Pages, posts and pictures all render the same events."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from rules.core.codec import Value

OUTCOME = "outcome"  # the kind of event that says how a seat's move turned out, as in "Ada hits."


class Part(StrEnum):
    """Where in the telling of a step an event belongs."""

    PROSE = "prose"  # a player's own words
    ACTION = "action"  # what a seat chose to do
    EFFECT = "effect"  # what came of it
    QUESTION = "question"  # an effect that waits for the storyteller
    RULING = "ruling"  # the storyteller's word


class Secret(Value, frozen=True):
    """Who may know of an event: only `seats`, until the game's clock reads `until`.

    With no `until`, it is kept until the duel ends.
    """

    seats: tuple[str, ...]
    until: int | None = None


class Event(Value, frozen=True):
    """One thing that happened.

    `text` is a whole sentence in plain text, so that history can be shown with no rule code.
    `arithmetic` is the sum behind a changed number, and `rule` the ruling that caused it.
    `numbers` holds the same facts for programs; `dice` and `cards` in it are drawn as such.
    `when` names the moment inside the step, such as "React".
    """

    kind: str
    text: str
    part: Part = Part.EFFECT
    seat: str = ""
    rule: str = ""
    arithmetic: str = ""
    when: str = ""
    numbers: dict[str, Any] = {}
    secret: Secret | None = None

    def is_known_to(self, seat: str | None, *, clock: int, over: bool) -> bool:
        """Whether a seat, or the public (None), may know of this by now."""
        if self.secret is None or over or seat in self.secret.seats:
            return True
        return self.secret.until is not None and clock >= self.secret.until


def known_to(seat: str | None, events: Iterable[Event], *, clock: int, over: bool) -> list[Event]:
    return [event for event in events if event.is_known_to(seat, clock=clock, over=over)]

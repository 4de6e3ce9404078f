"""What if: an order tried against a guess, in a duel that is imagined from one seat's view."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from rules.core.boards import Board
from rules.core.codec import Json, Value
from rules.core.events import Event, known_to
from rules.core.referee import Entry, Position, Referee
from rules.core.refusals import Refused
from rules.core.rulings import Waivers
from rules.core.system import AnySystem, Outcome


class SupposedStep(Value, frozen=True):
    title: str
    events: tuple[Event, ...]


class Supposed(Value, frozen=True):
    """The answer to a "what if": what would happen, as the seat would see it."""

    steps: tuple[SupposedStep, ...]
    board: Board
    outcome: Outcome | None
    is_by_chance: bool  # another attempt could go otherwise


@dataclass(frozen=True)
class Supposition:
    """A "what if": one seat's order, tried against guesses at what the others will do.

    The others answer in the same step or, if the seat acts alone, in the next. The dice come from
    `attempt`, so the result tells nothing of the duel's own dice.
    """

    system: AnySystem
    view: Any
    seat: str
    order: Json
    waivers: Waivers
    attempt: int = 1

    @cached_property
    def rivals(self) -> dict[str, Any]:
        """The imagined view of each seat whose order is to be guessed."""
        asked = self._referee.asked(self._moment)
        if self._opening and self.seat in asked:
            return {}
        return {
            name: self.system.view(self._moment.state, name) for name in asked if name != self.seat
        }

    def likely_order(self, rival: str) -> Json:
        view, coach = self.rivals[rival], self.system.coach
        sensible = coach.sensible_orders(view, Random(0)) if coach else ()
        legal = (o for o in sensible if not self._referee.appraise(self._moment, rival, o).refusals)
        return next(legal, self.system.default_order(view))

    def check(self, rival: str, order: Json) -> None:
        """Refuse a guess that the rival could not give."""
        self._referee.accept(self._moment, rival, order)

    def result(self, guesses: Mapping[str, Json]) -> Supposed:
        """What would happen with these guesses. A rival with none gives its likeliest order."""
        if strangers := guesses.keys() - self.rivals.keys():
            raise Refused(f"“{min(strangers)[:60]}” would not be asked for an order.")
        entries = [self._opening] if self._opening else []
        if self.rivals:
            orders = {n: guesses[n] if n in guesses else self.likely_order(n) for n in self.rivals}
            own = {} if self._opening else {self.seat: self.order}
            entries.append(self._referee.step(self._moment, own | orders, len(entries) + 1))
        end = entries[-1].position
        outcome, clock = self._referee.outcome(end), self.system.clock(end.state)
        steps = (
            SupposedStep(e.title, tuple(known_to(self.seat, e.events, clock=clock, over=False)))
            for e in entries
        )
        board = self.system.board(self.system.view(end.state, self.seat))
        return Supposed(tuple(steps), board, outcome, any(entry.rolls for entry in entries))

    @property
    def _referee(self) -> Referee:
        return Referee(self.system, f"what if {self.attempt}")

    @cached_property
    def _imagined(self) -> Position:
        if self.system.coach is None:
            raise Refused(f"An order cannot be tried out in {self.system.name}.")
        seats = tuple(panel.seat for panel in self.system.board(self.view).panels)
        # The same secrets at every attempt, so that a guess which was legal stays legal.
        return Position(self.system.coach.imagine(self.view, Random(0)), seats, self.waivers)

    @cached_property
    def _opening(self) -> Entry | None:
        """The seat's own step, if nobody else has a part in it."""
        if list(self._referee.asked(self._imagined)) != [self.seat]:
            return None
        return self._referee.step(self._imagined, {self.seat: self.order}, 1)

    @property
    def _moment(self) -> Position:
        return self._opening.position if self._opening else self._imagined

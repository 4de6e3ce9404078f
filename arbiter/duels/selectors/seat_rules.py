"""The game's rules as they apply to one seat's order, using only what that seat may know."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Seat
from arbiter.duels.models.drafts import with_prose, without_prose
from arbiter.duels.selectors.lessons import lesson_at
from arbiter.duels.selectors.positions import position_of
from rules.core.codec import Json
from rules.core.forms import Field, Form, Kind, Section
from rules.core.lessons import Lesson
from rules.core.parts import Reader, Reading
from rules.core.referee import Appraisal, Position
from rules.core.suppositions import Supposition


@dataclass(frozen=True)
class SeatRules:
    """What the rules ask of a seat for `step`, and what they make of its answer."""

    duel: Duel
    seat: Seat
    step: int

    @cached_property
    def view(self) -> Any:
        return self.duel.game.view(self._position.state, self.seat.name)

    @cached_property
    def lesson(self) -> Lesson | None:
        return lesson_at(self.duel, self.step)

    @cached_property
    def form(self) -> Form:
        """The prose, and then the game's order form."""
        prose = Field("prose", _("Tell it in your own words"), Kind.PARAGRAPH)
        own = self.duel.game.order_form(self.view, self._position.waivers)
        form = Form((Section(_("Prose"), (prose,)), *own.sections))
        return self.lesson.narrowed(form) if self.lesson else form

    def starting_order(self) -> Json:
        """The order that the untouched form makes. It may raise `Refused`."""
        form = self.form
        return self.order_from_form(form.nest({each.name: each.initial for each in form.fields}))

    def order_from_form(self, filled: Json) -> Json:
        order = self.duel.game.order_from_form(self.view, without_prose(filled))
        return with_prose(order, filled.get("prose", ""))

    def order_to_form(self, order: Json) -> Json:
        return self.duel.game.order_to_form(self.view, without_prose(order))

    def read_turn(self, text: str) -> Reading:
        return (self.duel.game.reader or Reader()).turn(text, self.view)

    def appraise(self, order: Json, *, seat: Seat | None = None) -> Appraisal:
        """What the rules make of an order of this seat's, or of a teammate's `seat`."""
        return self.duel.referee.appraise(self._position, (seat or self.seat).name, order)

    def suppose(self, order: Json, *, attempt: int) -> Supposition:
        order = without_prose(order)
        self.duel.referee.accept(self._position, self.seat.name, order)
        waivers = self._position.waivers
        return Supposition(self.duel.game, self.view, self.seat.name, order, waivers, attempt)

    @cached_property
    def _position(self) -> Position:
        before = self.duel.steps.only("duel", "position").get(number=self.step - 1)
        return position_of(self.duel, before)

"""What a player has before them while writing an order. All of it is that seat's alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from arbiter.duels.models import Draft, Duel, Order, Seat
from arbiter.duels.selectors.positions import shown_position
from rules.core.codec import Json
from rules.core.forms import Field, Form, Kind, Section
from rules.core.lessons import Lesson, Tutorial
from rules.core.parts import Reader, Reading
from rules.core.referee import Appraisal, Position
from rules.core.suppositions import Supposition


@dataclass(frozen=True)
class Desk:
    duel: Duel
    seat: Seat

    @property
    def is_asked(self) -> bool:
        return self.duel.is_asking and self.seat.is_asked

    @cached_property
    def sealed(self) -> Order | None:
        return self.seat.orders.sealed().first()

    @cached_property
    def draft(self) -> Draft | None:
        return Draft.objects.filter(seat=self.seat).first()

    @property
    def unsent_prose(self) -> str:
        """Words that missed their step, kept so that the player can use them again."""
        typed = self.draft.typed if self.draft else None
        return "".join(typed.get("prose") or typed.get("pasted", ())) if typed else ""

    @cached_property
    def view(self) -> Any:
        return self.duel.game.view(self._position.state, self.seat.name)

    @cached_property
    def spec(self) -> Form:
        """The game's order form, with room for prose."""
        prose = Field(
            "prose",
            _("Tell it in your own words"),
            Kind.PARAGRAPH,
            _("Optional, and shown with the result. *Italics* and **bold** work on this site."),
        )
        form = self.duel.game.order_form(self.view, self._position.waivers)
        form = Form((*form.sections, Section(_("Prose"), (prose,))))
        return self.lesson.narrowed(form) if self.lesson else form

    @property
    def tutorial(self) -> Tutorial | None:
        coach = self.duel.game.coach
        is_guided = any(seat.bot == Seat.Bot.TUTOR for seat in self.duel.seats.all())
        return coach.tutorial if coach and is_guided else None

    @property
    def lesson(self) -> Lesson | None:
        return self.tutorial.lesson_after(self.duel.shown) if self.tutorial else None

    def order_from_form(self, filled: Json) -> Json:
        rest, prose = _split_prose(filled)
        return self.duel.game.order_from_form(self.view, rest) | prose

    def order_to_form(self, order: Json) -> Json:
        rest, prose = _split_prose(order)
        return self.duel.game.order_to_form(self.view, rest) | prose

    def read_turn(self, text: str) -> Reading:
        return (self.duel.game.reader or Reader()).turn(text, self.view)

    def appraise(self, order: Json) -> Appraisal:
        return self.duel.referee.appraise(self._position, self.seat.name, order)

    def suppose(self, order: Json, *, attempt: int) -> Supposition:
        order, _prose = _split_prose(order)
        self.duel.referee.accept(self._position, self.seat.name, order)
        waivers = self._position.waivers
        return Supposition(self.duel.game, self.view, self.seat.name, order, waivers, attempt)

    def teammates_plans(self) -> list[tuple[Seat, Appraisal]]:
        """The drafts and sealed orders of those whom the rules let this seat consult."""
        names = self.duel.game.confidants(self.view)
        desks = (Desk(self.duel, seat) for seat in self.duel.seats.all() if seat.name in names)
        return [
            (desk.seat, self.duel.referee.appraise(self._position, desk.seat.name, plan))
            for desk in desks
            if desk.seat != self.seat and desk.is_asked and (plan := desk.plan) is not None
        ]

    @property
    def plan(self) -> Json | None:
        """The order that the seat has sealed or drafted for this step."""
        if self.sealed:
            content: Json = self.sealed.content
            return content
        draft = self.draft
        return draft.order if draft and self.duel.is_asking_for(draft.step) else None

    @cached_property
    def _position(self) -> Position:
        return shown_position(self.duel)


def _split_prose(order: Json) -> tuple[Json, Json]:
    rest = {key: value for key, value in order.items() if key != "prose"}
    return rest, {"prose": order["prose"]} if "prose" in order else {}

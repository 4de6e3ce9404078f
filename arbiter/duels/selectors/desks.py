"""A player's desk: their sealed order and their drafts. All of it is that seat's alone."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from arbiter.duels.models import Draft, Duel, KeptDraft, Order, Seat
from arbiter.duels.models.drafts import with_prose
from arbiter.duels.selectors.seat_rules import SeatRules
from rules.core.codec import Json
from rules.core.lessons import Lesson
from rules.core.referee import Appraisal
from rules.core.refusals import Refused


@dataclass(frozen=True)
class Desk:
    """What one seat has written for the step that is being asked."""

    duel: Duel
    seat: Seat
    may_have_sealed: bool = True  # False spares a query, for a caller who knows that it has not

    @property
    def is_asked(self) -> bool:
        return self.duel.is_asking and self.seat.is_asked

    @cached_property
    def rules(self) -> SeatRules:
        return SeatRules(self.duel, self.seat, self.duel.next_step)

    @property
    def view(self) -> Any:
        return self.rules.view

    @property
    def lesson(self) -> Lesson | None:
        return self.rules.lesson

    @cached_property
    def sealed(self) -> Order | None:
        return self.seat.orders.sealed().first() if self.may_have_sealed else None

    @property
    def seal(self) -> str:
        return self.sealed.commitment if self.sealed else ""

    @cached_property
    def draft(self) -> Draft | None:
        return None if self.seat.lacks("draft") else Draft.objects.of(self.seat).first()

    @cached_property
    def kept(self) -> list[KeptDraft]:
        if self.seat.lacks("kept_drafts"):
            return []
        return list(KeptDraft.objects.of(self.seat).order_by("-pk"))

    @property
    def asking(self) -> str:
        """Changes whenever the desk must be drawn anew. static/js/desk.js makes it from a push."""
        duel = self.duel
        return f"{duel.shown} {duel.status} {str(duel.is_held).lower()} {self.seal}"

    @property
    def has_stale_draft(self) -> bool:
        """Whether the draft was written for another step or seal. It is shown, but not played."""
        draft = self.draft
        return draft is not None and (
            not self.duel.is_asking_for(draft.step) or draft.seal != self.seal
        )

    @property
    def returned_because(self) -> str:
        """The ruling that put the seat's order back in its form, if one has just done so."""
        draft = self.draft
        is_returned = draft and not self.sealed and draft.returned_in == self.duel.asking_since
        return draft.returned_because if draft and is_returned else ""

    @property
    def plan(self) -> Json | None:
        """The order that the seat has sealed or drafted for this step."""
        if self.sealed:
            content: Json = self.sealed.content
            return content
        if self.draft is None or self.has_stale_draft:
            return None
        if self.draft.prose and not self.draft.has_fields:
            with suppress(Refused):
                return with_prose(self.rules.starting_order(), self.draft.prose)
        return self.draft.content


def teammates_plans(desk: Desk) -> list[tuple[Seat, Appraisal]]:
    """The drafts and sealed orders of those whom the rules let this seat consult."""
    duel = desk.duel
    names = duel.game.confidants(desk.view) if desk.is_asked else ()
    others = (Desk(duel, seat) for seat in duel.seats.all() if seat.name in names)
    return [
        (other.seat, desk.rules.appraise(plan, seat=other.seat))
        for other in others
        if other.seat != desk.seat and other.is_asked and (plan := other.plan) is not None
    ]

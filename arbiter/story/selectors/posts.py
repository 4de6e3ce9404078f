"""One post of the story, with every version that it has had."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.urls import reverse

from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.steps import visible_steps
from arbiter.permissions import Can, may
from arbiter.story.models import Correction, Narration
from arbiter.visitors import Visitor
from rules.core.events import Event


@dataclass(frozen=True)
class Post:
    """A narration, or else the revealed prose that `seat` sealed for `step`."""

    duel: Duel
    step: int
    seat: Seat | None
    original: str  # a notice, if the post is hidden
    at: datetime
    is_hidden: bool
    narration: Narration | None = None

    def get_absolute_url(self) -> str:
        if self.seat and not self.narration:
            return reverse("story:prose", args=[self.duel.address, self.step, self.seat.pk])
        assert self.narration is not None
        return self.narration.get_absolute_url()

    @property
    def key(self) -> dict[str, object]:
        """The fields by which a correction names this post."""
        seat = None if self.narration else self.seat
        return {"step": self.step, "seat": seat, "narration": self.narration}

    @cached_property
    def corrections(self) -> list[Correction]:
        """The post's later versions, oldest first. A hidden post shows none."""
        found = self.duel.corrections.filter(**self.key).select_related("author")
        return [] if self.is_hidden else list(found)

    @property
    def text(self) -> str:
        """The version that readers get."""
        return [self.original, *(each.text for each in self.corrections if not each.is_hidden)][-1]

    def is_by(self, visitor: Visitor) -> bool:
        """Whether the visitor wrote it, and may still write in its duel."""
        if not may(visitor, Can.NARRATE, self.duel):
            return False
        if self.narration:
            return self.narration.is_by(visitor)
        if self.seat is None or visitor.seat_in(self.duel) != self.seat:
            return False
        own = self.seat.orders.filter(played_in__number=self.step, source=Order.Source.PLAYER)
        sealer = own.values_list("sealed_by", flat=True).first()
        return sealer is None or (visitor.user is not None and sealer == visitor.user.pk)


def narration_post(narration: Narration) -> Post:
    return Post(
        narration.duel,
        narration.step,
        narration.seat,
        narration.visible_text,
        narration.created_at,
        narration.is_hidden,
        narration,
    )


def prose_post(duel: Duel, step: int, seat: Seat) -> Post | None:
    """A seat's prose for a step, once the public can read it.

    It is looked for in the public's view alone, so secret prose is not found, like none at all.
    """
    if not duel.has_begun or step > duel.shown:
        return None
    [written] = visible_steps(duel, first=step, last=step)
    post = _post_among(written.events, duel, step, seat, written.at)
    if post and not post.is_hidden:
        return post
    # It may have been veiled, and then what was hidden here was only its decoy.
    for later in visible_steps(duel, first=step):
        revealed = [each.event for each in later.revealed if each.step == step]
        if unveiled := _post_among(revealed, duel, step, seat, later.at):
            return unveiled
    return post


def _post_among(
    events: list[Event], duel: Duel, step: int, seat: Seat, at: datetime
) -> Post | None:
    for event in events:
        if event.kind in ("prose", "hidden") and event.seat == seat.name:
            return Post(duel, step, seat, event.text, at, is_hidden=event.kind == "hidden")
    return None

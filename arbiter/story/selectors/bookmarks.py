"""How far a visitor has read in a duel."""

from typing import NamedTuple

from django.db.models import Max

from arbiter.duels.models import Duel, Order
from arbiter.visitors import Visitor


class Place(NamedTuple):
    """A point in the story. A step's pieces are its turns, then its result, then its narration."""

    step: int
    piece: int = 0

    @classmethod
    def parse(cls, text: str) -> "Place | None":
        """Read "12-3", as `str` writes it."""
        parts = text.split("-")
        is_valid = len(parts) == 2 and all(each.isdecimal() and len(each) < 9 for each in parts)
        return cls(*map(int, parts)) if is_valid else None

    def __str__(self) -> str:
        return f"{self.step}-{self.piece}"


def place_of(visitor: Visitor, duel: Duel, *, on_device: str) -> Place | None:
    """Where the unread part begins, or None for a new reader.

    A user's bookmark is stored, and anyone else's is `on_device`.
    Whoever answered a step has read it, though perhaps on the forum. A bookmark can still tell
    that they missed some of that step, such as narration that came after their answer.
    """
    if visitor.user:
        stored = visitor.user.bookmarks.filter(duel=duel).values_list("step", "piece")
        bookmark = next(map(Place._make, stored), None)
    else:
        bookmark = Place.parse(on_device)
    seat = visitor.seat_in(duel)
    if seat is None or (bookmark and bookmark.step >= duel.shown):
        return bookmark
    answered = seat.orders.filter(source=Order.Source.PLAYER).aggregate(step=Max("step"))["step"]
    if answered is None:
        return bookmark
    return max(bookmark, Place(answered - 1)) if bookmark else Place(answered)

"""Notices about one duel. Each has an occasion, such as "result 12", which ends its key."""

from collections.abc import Iterable
from datetime import datetime

from django.urls import reverse

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.selectors.listings import impartial_storytellers, ruling_storytellers
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.notices.models import Kind
from arbiter.notices.services import notify, retract

# An occasion that begins with one of these is retracted when the duel asks anew, or ends.
THIS_STEP = "step "
AWAITS = "awaits "  # and also when its reader seals an order


def tell(
    duel: Duel,
    seats: Iterable[Seat],
    kind: Kind,
    occasion: str,
    text: str,
    *,
    url: str = "",
    due_at: datetime | None = None,
) -> None:
    """Send a notice to the players of these seats. It leads to the duel, unless `url` is given."""
    # Without an unlisted key: a duelist needs none, and email gets forwarded.
    url = url or reverse("duels:duel", args=[duel.pk])
    notify(players_of(seats), kind, key_of(duel, occasion), text, url, due_at=due_at, duel=duel)


def call_storytellers(duel: Duel, occasion: str, text: str, *, url: str = "") -> None:
    """Send a notice to those who may rule. It leads to the bench, unless `url` is given."""
    url = url or reverse("bench:bench", args=[duel.pk])
    users = impartial_storytellers(duel) if duel.is_held else ruling_storytellers(duel)
    notify(users, Kind.STORYTELLER, key_of(duel, occasion), text, url, duel=duel)


def take_back(
    duel: Duel, *occasions: str, users: Iterable[int | None] | None = None, but: str = ""
) -> None:
    """Retract the duel's notices whose occasions begin like these, from `users` or from all.

    `but` is the occasion that replaces them, which the same change may have told of already.
    """
    keys = (key_of(duel, each) for each in occasions)
    retract(*keys, duel=duel, users=users, but=key_of(duel, but))


def key_of(duel: Duel, occasion: str) -> str:
    return f"duel {duel.pk} {occasion}"


def players_of(seats: Iterable[Seat]) -> list[int | None]:
    return [seat.player_id for seat in seats]


def is_awaited(duel: Duel, player: int | None) -> bool:
    """Whether any of the player's seats has yet to seal. A storyteller may hold several."""
    return player in players_of(Snapshot(duel).awaited)


def deadline_of(duel: Duel) -> datetime | None:
    """The deadline to name in a notice. A paused clock has none."""
    clock = clock_of(duel)
    return clock.deadline if clock and not clock.paused_at else None

"""A deadline that nears, moves or is missed, and the offers that players make."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arbiter.clocks.models import Offer
from arbiter.duels import signals
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.notices.duels import (
    AWAITS,
    THIS_STEP,
    call_storytellers,
    deadline_of,
    take_back,
    tell,
)
from arbiter.notices.models import Kind

REMINDER = AWAITS + "reminder "
OVERDUE = AWAITS + "overdue "
LATE = THIS_STEP + "late "
CLOCK = THIS_STEP + "clock "
OFFER = THIS_STEP + "offer "


@receiver(signals.deadline_neared)
def remind(duel: Duel, seats: Sequence[Seat], deadline: datetime, **kwargs: Any) -> None:
    text = _("Your order in %(duel)s is due soon.") % {"duel": duel}
    tell(duel, seats, Kind.REMINDER, f"{REMINDER}{deadline.timestamp()}", text, due_at=deadline)


@receiver(signals.clock_changed)
def clock_changed(duel: Duel, why: str, **kwargs: Any) -> None:
    if duel.is_asking:
        due_at = follow_deadline(duel)
        fighting, occasion = Snapshot(duel).fighting, f"{CLOCK}{duel.revision}"
        tell(duel, fighting, Kind.CLOCK, occasion, f"{duel}: {why}", due_at=due_at)


def follow_deadline(duel: Duel) -> datetime | None:
    """Bring the duel's notices up to date with a deadline that has moved, and return it."""
    take_back(duel, REMINDER, OVERDUE, LATE, CLOCK, but=f"{CLOCK}{duel.revision}")
    due_at = deadline_of(duel)
    duel.notices.filter(kind=Kind.MOVE, is_outdated=False).update(due_at=due_at)
    return due_at


@receiver(signals.deadline_missed)
def missed(
    duel: Duel, seat: Seat, order: Order | None, misses_left: int | None, **kwargs: Any
) -> None:
    if order is None:
        text = _("You missed a deadline in %(duel)s.")
    elif order.source == Order.Source.DRAFT:
        text = _("You missed a deadline in %(duel)s, so your draft was sealed for you.")
    else:
        text = _("You missed a deadline in %(duel)s, so the default order was sealed for you.")
    text %= {"duel": duel}
    if misses_left is not None:
        warning = ngettext(
            "If you miss one more, you forfeit.",
            "If you miss %(left)d more, you forfeit.",
            misses_left,
        )
        text += " " + warning % {"left": misses_left}
    occasion = f"missed {duel.shown}"
    take_back(duel, "missed", users=[seat.player_id], but=occasion)
    tell(duel, [seat], Kind.CLOCK, occasion, text)


@receiver(signals.storyteller_called)
def late(duel: Duel, seats: Sequence[Seat], deadline: datetime, **kwargs: Any) -> None:
    words = {"seats": ", ".join(map(str, seats)), "duel": duel}
    url = reverse("admin:clocks_clock_change", args=[duel.clock.pk])
    text = _("%(seats)s missed the deadline in %(duel)s.")
    call_storytellers(duel, f"{LATE}{deadline.timestamp()}", text % words, url=url)
    text = _("You missed a deadline in %(duel)s, and the storyteller is told. You can still move.")
    tell(duel, seats, Kind.CLOCK, f"{OVERDUE}{deadline.timestamp()}", text % words)


@receiver(signals.offer_made)
def offered(duel: Duel, offer: Offer, **kwargs: Any) -> None:
    if Offer.objects.filter(seat__duel=duel, kind=offer.kind).count() == 1:
        asked = [seat for seat in Snapshot(duel).fighting if seat != offer.seat]
        url = reverse("clocks:clock", args=[duel.pk])
        occasion = f"{OFFER}{offer.kind} {offer.pk}"
        tell(duel, asked, Kind.CHALLENGE, occasion, f"{duel}: {offer}", url=url)
    take_back(duel, f"{OFFER}{offer.kind}", users=[offer.seat.player_id])


@receiver(signals.offer_ended)
def offer_ended(duel: Duel, kind: str, **kwargs: Any) -> None:
    take_back(duel, f"{OFFER}{kind}")

"""The occasions for a notice. Each is worded from what is public in its duel."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.clocks.models import Offer
from arbiter.duels import signals
from arbiter.duels.models import Dispute, Duel, Order, Seat
from arbiter.duels.selectors.deadlines import clock_of
from arbiter.duels.selectors.listings import impartial_storytellers
from arbiter.notices.models import Kind
from arbiter.notices.services import dismiss_notices, notify


@receiver(signals.challenge_issued)
def challenged(duel: Duel, **kwargs: Any) -> None:
    if duel.terms_version == 1:
        text = _("%(who)s challenges you to a duel.") % {"who": duel.challenger}
    else:
        text = _("The terms of a challenge have changed.")
    waiting = duel.seats.filter(has_accepted=False)
    _tell(duel, waiting, Kind.CHALLENGE, f"{_awaiting(duel)}terms {duel.terms_version}", text)


@receiver(signals.asking_began)
def your_move(duel: Duel, **kwargs: Any) -> None:
    dismiss_notices(_players(duel.seats.all()), _awaiting(duel))
    asked = [seat for seat in duel.seats.all() if seat.is_asked]
    text = _("Your move in %(duel)s: %(title)s.") % {"duel": duel, "title": duel.asking_title}
    key = f"{_awaiting(duel)}move {duel.revision}"
    clock = clock_of(duel)
    due_at = clock.deadline if clock and not clock.paused_at else None
    notify(_players(asked), Kind.MOVE, key, text, _address(duel), due_at=due_at)


@receiver(signals.seat_changed_hands)
def substituted(duel: Duel, seat: Seat, **kwargs: Any) -> None:
    text = _("You now play %(seat)s in %(duel)s.") % {"seat": seat, "duel": duel}
    _tell(duel, [seat], Kind.CHALLENGE, f"duel {duel.pk} seat {duel.revision}", text)


@receiver(signals.order_sealed)
def moved(duel: Duel, order: Order, **kwargs: Any) -> None:
    dismiss_notices([order.seat.player_id], _awaiting(duel))


@receiver(signals.result_changed)
def decided(duel: Duel, **kwargs: Any) -> None:
    if duel.outcome is None:
        text = _("%(duel)s is reopened.")
    elif duel.outcome["winners"]:
        text = _("%(duel)s is over: victory to %(winners)s.")
    else:
        text = _("%(duel)s is over: a draw.")
    words = {"duel": duel, "winners": ", ".join(duel.outcome["winners"]) if duel.outcome else ""}
    dismiss_notices(_players(duel.seats.all()), _awaiting(duel))
    _tell(duel, duel.seats.all(), Kind.RESULT, f"duel {duel.pk} result {duel.shown}", text % words)


@receiver(signals.called_off)
def called_off(duel: Duel, **kwargs: Any) -> None:
    dismiss_notices(_players(duel.seats.all()), _awaiting(duel))
    text = _("%(duel)s is called off.") % {"duel": duel}
    _tell(duel, duel.seats.all(), Kind.RESULT, f"duel {duel.pk} called off", text)


@receiver(signals.deadline_neared)
def remind(duel: Duel, seats: Sequence[Seat], deadline: datetime, **kwargs: Any) -> None:
    text = _("Your order in %(duel)s is due soon.") % {"duel": duel}
    key = f"{_awaiting(duel)}reminder {duel.asking_since}"
    notify(_players(seats), Kind.REMINDER, key, text, _address(duel), due_at=deadline)


@receiver(signals.offer_made)
def offered(duel: Duel, offer: Offer, **kwargs: Any) -> None:
    others = [seat for seat in duel.seats.all() if seat != offer.seat]
    key = f"duel {duel.pk} {offer.kind} {duel.asking_since}"
    notify(
        _players(others),
        Kind.CHALLENGE,
        key,
        f"{duel}: {offer}",
        reverse("clocks:clock", args=[duel.pk]),
    )


@receiver(signals.storyteller_called)
def late(duel: Duel, seats: Sequence[Seat], deadline: datetime, **kwargs: Any) -> None:
    text = _("%(seats)s missed the deadline in %(duel)s.")
    words = {"seats": ", ".join(map(str, seats)), "duel": duel}
    url = reverse("admin:clocks_clock_change", args=[duel.clock.pk])
    _call_storytellers(duel, f"late {deadline.timestamp()}", text % words, url)


@receiver(signals.step_held)
def held(duel: Duel, **kwargs: Any) -> None:
    text = _("A step of %(duel)s waits for your review.") % {"duel": duel}
    _call_storytellers(duel, f"held {duel.latest}", text, _bench(duel))


@receiver(signals.dispute_raised)
def disputed(duel: Duel, dispute: Dispute, **kwargs: Any) -> None:
    text = _("%(seat)s disputes a step of %(duel)s.") % {"seat": dispute.seat, "duel": duel}
    _call_storytellers(duel, f"dispute {dispute.pk}", text, _bench(duel))


def _call_storytellers(duel: Duel, occasion: str, text: str, url: str) -> None:
    key = f"duel {duel.pk} {occasion}"
    notify(impartial_storytellers(duel), Kind.STORYTELLER, key, text, url)


def _bench(duel: Duel) -> str:
    return reverse("bench:bench", args=[duel.pk])


def _tell(duel: Duel, seats: Iterable[Seat], kind: Kind, key: str, text: str) -> None:
    notify(_players(seats), kind, key, text, _address(duel))


def _address(duel: Duel) -> str:
    """The duel's path without an unlisted key: a duelist needs none, and email gets forwarded."""
    return reverse("duels:duel", args=[duel.pk])


def _awaiting(duel: Duel) -> str:
    """The prefix of the keys of those notices that ask a duel's players for an answer."""
    return f"duel {duel.pk} awaits "


def _players(seats: Iterable[Seat]) -> list[int | None]:
    return [seat.player_id for seat in seats]

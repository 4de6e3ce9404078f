"""Whose move it is, what a ruling did to it, and how a duel ended."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from arbiter.duels import signals
from arbiter.duels.models import Duel, Order, Seat
from arbiter.notices.duels import (
    AWAITS,
    THIS_STEP,
    call_storytellers,
    deadline_of,
    is_awaited,
    take_back,
    tell,
)
from arbiter.notices.models import Kind

# The occasions that the end of a duel overtakes. "result" is an earlier one, or a reopening.
WHILE_RUNNING = (AWAITS, THIS_STEP, "result", "missed", "seat")


@receiver(signals.asking_began)
def your_move(duel: Duel, why: str = "", unsealed: Collection[Seat] = (), **kwargs: Any) -> None:
    asked = [seat for seat in duel.seats.all() if seat.is_asked]
    words = {"duel": duel, "title": duel.asking_title, "why": why}
    occasion, due_at = f"{AWAITS}move {duel.revision}", deadline_of(duel)
    take_back(duel, AWAITS, THIS_STEP, but=occasion)
    again = _("Your order in %(duel)s was unsealed, and %(title)s needs it again. %(why)s")
    fresh = _("Your move in %(duel)s: %(title)s. %(why)s")
    for seats, text in (
        ([seat for seat in asked if seat in unsealed], again),
        ([seat for seat in asked if seat not in unsealed], fresh),
    ):
        tell(duel, seats, Kind.MOVE, occasion, (text % words).strip(), due_at=due_at)


@receiver(signals.order_sealed)
def moved(duel: Duel, order: Order, **kwargs: Any) -> None:
    player = order.seat.player_id
    holds_one = sum(seat.is_asked and seat.player_id == player for seat in duel.seats.all()) < 2
    if player and (holds_one or not is_awaited(duel, player)):
        take_back(duel, AWAITS, users=[player])


@receiver(signals.result_changed)
def decided(duel: Duel, why: str = "", **kwargs: Any) -> None:
    seats, occasion = list(duel.seats.all()), f"result {duel.shown}"
    if duel.outcome is None:
        text = _("%(duel)s is reopened. %(why)s")
        seats = [seat for seat in seats if not seat.is_asked]  # the others are called to move
        take_back(duel, "result", but=occasion)
    else:
        victory = _("%(duel)s is over: victory to %(winners)s. %(why)s")
        text = victory if duel.outcome["winners"] else _("%(duel)s is over: a draw. %(why)s")
        take_back(duel, *WHILE_RUNNING, but=occasion)
    winners = ", ".join(duel.outcome["winners"]) if duel.outcome else ""
    text %= {"duel": duel, "winners": winners, "why": why}
    tell(duel, seats, Kind.RESULT, occasion, text.strip())


@receiver(signals.called_off)
def called_off(duel: Duel, why: str = "", **kwargs: Any) -> None:
    take_back(duel, *WHILE_RUNNING)
    text = _("%(duel)s is called off. %(why)s") % {"duel": duel, "why": why}
    tell(duel, duel.seats.all(), Kind.RESULT, "called off", text.strip())


@receiver(signals.step_held)
def held(duel: Duel, **kwargs: Any) -> None:
    take_back(duel, AWAITS, THIS_STEP)
    text = _("A step of %(duel)s waits for your review.") % {"duel": duel}
    call_storytellers(duel, f"{THIS_STEP}review {duel.latest}", text)

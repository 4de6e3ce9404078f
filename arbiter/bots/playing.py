"""A bot's turn. It sees what a player in its seat would, and seals in the same way."""

from contextlib import suppress
from random import Random
from typing import Any

from arbiter.duels.models import Order, Seat
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.locking import locked, own_seat
from arbiter.duels.services.sealing import TooLate, seal_order
from rules.core.bots import Level, choose_order
from rules.core.codec import Json


def play_seat(*, seat_id: int) -> None:
    """Choose and seal a bot's order. It does nothing unless the seat's bot owes one."""
    seat = Seat.objects.filter(pk=seat_id).first()
    if seat is None:
        return
    with locked(seat.duel_id) as duel:
        desk = Desk(duel, own_seat(duel, seat))
        if not desk.seat.bot or not desk.is_asked or desk.sealed:
            return
        view = desk.view
    order = _think(desk, view)  # with the duel unlocked, so that nobody waits for it
    with suppress(TooLate):
        seal_order(seat=desk.seat, step=duel.next_step, content=order, source=Order.Source.BOT)


def _think(desk: Desk, view: Any) -> Json:
    lesson = desk.lesson
    if lesson and not desk.rules.appraise(lesson.tutors_order).refusals:
        return lesson.tutors_order
    level = Level.EASY if desk.seat.bot == Seat.Bot.TUTOR else desk.seat.bot
    # Seeded by the OS and never by the duel, or its choices would say something of the dice.
    return choose_order(desk.duel.game, view, desk.seat.name, level, Random())

"""A bot's turn. It sees what a player in its seat would, and seals in the same way."""

import time
from contextlib import suppress
from random import Random
from typing import Any

from arbiter.bots.waking import wake_next_bot
from arbiter.duels.models import Order, Seat
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.locking import locked, own_seat
from arbiter.duels.services.sealing import TooLate, seal_order
from arbiter.pacing import give_way, giving_way
from rules.core.bots import Level, choose_order
from rules.core.codec import Json

# Of processor time. A bot's budget is less, so this stops only a game that misjudges its work.
MAX_THINKING_SECONDS = 1.5


def play_seat(*, seat_id: int) -> None:
    """Seal a bot's order and wake the duel's next bot. It does nothing unless this one owes one."""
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
        wake_next_bot(duel_id=duel.pk)


def _think(desk: Desk, view: Any) -> Json:
    lesson = desk.lesson
    if lesson and not desk.rules.appraise(lesson.tutors_order).refusals:
        return lesson.tutors_order
    level = Level.EASY if desk.seat.bot == Seat.Bot.TUTOR else desk.seat.bot
    until = time.thread_time() + MAX_THINKING_SECONDS

    def should_stop() -> bool:
        give_way()  # an embedded site's bots share its process
        return time.thread_time() > until

    # Seeded by the OS and never by the duel, or its choices would say something of the dice.
    random = Random()
    with giving_way():
        return choose_order(
            desk.duel.game, view, desk.seat.name, level, random, should_stop=should_stop
        )

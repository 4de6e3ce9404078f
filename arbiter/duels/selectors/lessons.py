"""The lessons of a guided duel."""

from arbiter.duels.models import Duel, Seat
from rules.core.lessons import Lesson, Tutorial


def tutorial_of(duel: Duel) -> Tutorial | None:
    coach = duel.game.coach
    is_guided = any(seat.bot == Seat.Bot.TUTOR for seat in duel.seats.all())
    return coach.tutorial if coach and is_guided else None


def lesson_at(duel: Duel, step: int) -> Lesson | None:
    tutorial = tutorial_of(duel)
    return tutorial.lesson_after(step - 1) if tutorial else None

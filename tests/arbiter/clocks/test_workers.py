"""Deadlines through the broker and real workers. CI runs these on PostgreSQL and Redis too."""

import time
from datetime import timedelta

from django.utils import timezone

from arbiter.clocks.models import Clock, Timekeeping
from arbiter.duels import tasks
from arbiter.duels.services.deadlines import set_clock
from arbiter.notices.models import Kind, Notice
from tests.cast import duel_between, member, seal
from tests.racing import wait_for_step


def tick_thrice():
    """As when the scheduler runs on while the workers are behind."""
    for _ in range(3):
        tasks.tick.delay()


def test_each_of_many_missed_deadlines_is_played_and_told_once(workers, chronicle, storyteller):
    pairs = [(member(chronicle, f"early{n}"), member(chronicle, f"late{n}")) for n in range(5)]
    duels = [duel_between(chronicle, *pair) for pair in pairs]
    for n, duel in enumerate(duels):
        set_clock(duel=duel, pace=Clock(hours=24, on_miss="forfeit"))
        seal(duel, f"Early{n}", {"move": "rest"})
    Clock.objects.update(deadline=timezone.now())

    tick_thrice()

    for duel in duels:
        wait_for_step(duel, 1)
    assert [duel.steps.count() for duel in duels] == [2] * 5
    assert list(Timekeeping.objects.values_list("misses", flat=True)) == [1] * 5
    warned = Notice.objects.filter(text__contains="one more, you forfeit")
    assert sorted(each.user.username for each in warned) == [f"late{n}" for n in range(5)]


def test_a_reminder_is_sent_once_and_a_miss_then_forfeits(workers, duel, bram):
    set_clock(duel=duel, pace=Clock(hours=24, on_miss="forfeit", misses_to_forfeit=1))
    seal(duel, "Ada", {"move": "rest"})
    Clock.objects.update(remind_at=timezone.now() - timedelta(minutes=1))

    tick_thrice()
    for _ in range(3_000):
        if Clock.objects.get().remind_at is None:
            break
        time.sleep(0.005)
    Clock.objects.update(deadline=timezone.now())
    tick_thrice()
    wait_for_step(duel, 1)

    duel.refresh_from_db()
    assert (duel.outcome["winners"], duel.steps.count()) == (["Ada"], 2)
    assert Notice.objects.filter(kind=Kind.REMINDER).get().user == bram
    assert [each.kind for each in bram.notices.still_true()] == [Kind.RESULT]

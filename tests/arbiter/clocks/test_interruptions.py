"""Outages, pauses, holidays and extensions, where one meets another."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from arbiter.clocks.models import Clock, Timekeeping
from arbiter.duels import tasks
from arbiter.duels.services import deadlines, enforcing
from tests.arbiter.clocks.hours import NOON, hours_left
from tests.cast import play, seal

PARIS = ZoneInfo("Europe/Paris")


@pytest.fixture
def holiday(chronicle):
    def holiday(begins, ends):
        """In hours from noon."""
        span = {"begins": NOON + timedelta(hours=begins), "ends": NOON + timedelta(hours=ends)}
        deadlines.observe_holiday(holiday=chronicle.holidays.create(name="Yule", **span))

    return holiday


def test_a_step_that_begins_just_before_an_outage_loses_no_time(duel, timed, time_machine):
    timed()
    tasks.tick()
    time_machine.shift(timedelta(seconds=5))
    play(duel, Ada="rest", Bram="rest")

    time_machine.shift(timedelta(hours=30))
    tasks.tick()

    assert hours_left() == 24
    assert not Timekeeping.objects.filter(misses__gt=0)


def test_an_outage_is_made_up_for_once(duel, timed, time_machine):
    timed()
    time_machine.shift(timedelta(hours=3))

    for _ in range(2):
        deadlines.make_up_for_outage(duel=duel, since=NOON)

    assert hours_left() == 24


def test_an_order_sealed_as_the_site_comes_back_draws_nothing_on_the_bank(
    duel, timed, time_machine
):
    timed(bank_hours=10)
    enforcing.record_heartbeat()
    time_machine.shift(timedelta(hours=30))

    seal(duel, "Ada", {"move": "rest"})

    assert not Timekeeping.objects.filter(drawn__gt=timedelta())


def test_neither_grace_nor_bank_runs_in_a_holiday(duel, timed, wait, holiday):
    timed(grace_minutes=60, bank_hours=10)
    holiday(26, 126)

    wait(127)
    seal(duel, "Bram", {"move": "rest"})
    assert Timekeeping.objects.get().drawn == timedelta(hours=2)
    wait(7.9)
    assert duel.shown == 0
    wait(0.1)
    assert duel.shown == 1


def test_a_holiday_declared_during_a_pause_takes_no_time_away(duel, timed, wait, holiday):
    timed()
    deadlines.pause(duel=duel, cause="Wait.")
    holiday(1, 49)

    wait(100)
    deadlines.resume(duel=duel, cause="Go on.")

    assert hours_left() == 24


def test_an_extension_does_not_end_in_a_holiday(duel, timed, holiday):
    timed()
    holiday(30, 78)

    deadlines.extend(duel=duel, by=timedelta(days=1), cause="Exams.")

    assert hours_left() == 24 + 24 + 48


@pytest.mark.parametrize(("month", "day"), [(3, 29), (10, 25)])
def test_one_more_day_keeps_the_hour_when_the_clocks_change(duel, timed, time_machine, month, day):
    time_machine.move_to(datetime(2031, month, day, 12, tzinfo=UTC), tick=False)
    timed(hours=None, time_of_day=time(20), time_zone="Europe/Paris")

    deadlines.extend(duel=duel, by=timedelta(days=1), cause="Exams.")

    assert Clock.objects.get().deadline == datetime(2031, month, day + 1, 20, tzinfo=PARIS)


def test_a_daily_deadline_keeps_its_hour_after_a_pause(duel, timed, wait):
    timed(hours=None, time_of_day=time(20), time_zone="Europe/Paris")
    deadlines.pause(duel=duel, cause="Wait.")

    wait(9)
    deadlines.resume(duel=duel, cause="Go on.")

    assert Clock.objects.get().deadline == datetime(2031, 5, 2, 20, tzinfo=PARIS)


def test_taking_the_deadline_away_ends_a_pause(duel, timed):
    timed()
    deadlines.pause(duel=duel, cause="Wait.", by_storyteller=True)

    timed(hours=None)

    assert Clock.objects.get().paused_at is None


def test_a_late_player_sees_the_bank_drain_and_when_it_runs_out(duel, timed, wait, client):
    timed(bank_hours=10)

    wait(24 + 3)

    page = client.get(reverse("clocks:clock", args=[duel.pk])).text
    assert "7 h 0 min" in page
    assert "Time runs out Fri 2 May, 22:00 UTC" in page

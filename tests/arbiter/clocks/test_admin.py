from datetime import UTC, datetime, time

import pytest
from django.urls import reverse

from arbiter.duels.services import deadlines
from tests.cast import client_of

PACE = {
    **{"name": "Evenings", "time_zone": "UTC", "grace_minutes": 0, "bank_hours": 0},
    **{"on_miss": "draft", "misses_to_forfeit": 2},
}
HOLIDAY = {"name": "Yule", "begins_1": "9am", "ends_0": "2031-12-27", "ends_1": "09:00"}


@pytest.fixture
def add(chronicle, storyteller):
    storyteller.time_zone = "Asia/Tokyo"
    storyteller.save()

    def add(model, fields):
        address = reverse(f"admin:clocks_{model}_add")
        return client_of(storyteller).post(address, {"chronicle": chronicle.pk, **fields})

    return add


@pytest.mark.parametrize("typed", ["20:00", "20.00", "8pm", "8:00 PM"])
def test_a_time_of_day_is_read_as_people_type_it(chronicle, add, typed):
    add("pace", PACE | {"time_of_day": typed})

    assert chronicle.paces.get().time_of_day == time(20)


def test_a_holiday_is_in_the_storytellers_own_zone(chronicle, add):
    add("holiday", HOLIDAY | {"begins_0": "24 December 2031"})

    assert chronicle.holidays.get().begins == datetime(2031, 12, 24, tzinfo=UTC)


def test_a_date_that_could_be_either_of_two_is_refused_with_an_example(add):
    page = add("holiday", HOLIDAY | {"begins_0": "03/04/2031"}).text

    assert "Type a date such as" in page
    assert "In your time zone, Asia/Tokyo." in page


def test_a_paused_clock_is_not_forgotten(duel, timed, wait, storyteller):
    timed()
    deadlines.pause(duel=duel, cause="Wait.")

    wait(72)

    assert "Paused 3\xa0days ago" in client_of(storyteller).get(reverse("admin:index")).text

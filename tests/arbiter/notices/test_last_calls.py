"""Both sides of a last call know where it stands."""

import pytest

from arbiter.bench.services import give_to_guest, substitute
from arbiter.duels.services import deadlines
from arbiter.notices.tasks import tell_of_last_calls
from tests.arbiter.clocks.conftest import timed, wait  # noqa: F401
from tests.arbiter.clocks.test_ways_out import DAY, REST, act, call, open_to
from tests.cast import member, seal


def told(user):
    tell_of_last_calls()
    return [each.text for each in user.notices.still_true().filter(key__contains="last call")]


def pause(duel):
    deadlines.pause(duel=duel, cause="Away.", by_storyteller=True)


def resume(duel):
    deadlines.resume(duel=duel, cause="Back.", by_storyteller=True)


@pytest.fixture
def days(timed, wait):  # noqa: F811
    timed(on_miss="storyteller")
    return lambda count: wait(count * DAY)


def test_whoever_waits_is_told_once_that_it_ran_out_until_it_is_answered(duel, ada, bram, days):
    call(duel)
    days(6)
    assert told(ada) == []

    days(1)
    assert told(ada) == told(ada) == [f"The last call in {duel} has run out. You can stop waiting."]
    assert told(bram) == []

    seal(duel, "Bram", REST)
    assert told(ada) == []


def test_a_storyteller_is_no_longer_asked_for_a_player_once_there_is_one(duel, storyteller, days):
    give_to_guest(seat=duel.seats.get(name="Bram"), by=storyteller)
    call(duel)
    assert len(told(storyteller)) == 1

    substitute(seat=duel.seats.get(name="Bram"), by=storyteller, player=member(duel.chronicle, "c"))

    assert told(storyteller) == []


def test_a_pause_ends_a_call_to_a_player_for_good(duel, bram, days):
    days(2)
    call(duel)
    pause(duel)
    assert told(bram) == []
    days(8)

    resume(duel)

    assert open_to(duel, "Ada") == {"last_call"}


def test_a_storyteller_who_ends_their_pause_has_answered(duel, storyteller, days):
    pause(duel)
    call(duel)
    days(6)

    resume(duel)
    assert told(storyteller) == []
    pause(duel)
    days(1)

    assert open_to(duel, "Ada") == {"last_call"}
    act(duel, "Ada", "last_call")
    assert len(told(storyteller)) == 1

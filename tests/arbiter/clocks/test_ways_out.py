"""Whoever is still there can end a duel, whoever else has gone."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from arbiter.archives.deleting import delete_account
from arbiter.archives.departures import leave_chronicle
from arbiter.bench.services import give_to_guest, substitute
from arbiter.chronicles.models import Role
from arbiter.chronicles.services import change_role
from arbiter.duels.models import Duel
from arbiter.duels.selectors.ways_out import ways_out
from arbiter.duels.services import deadlines
from arbiter.duels.services.offers import make_offer
from arbiter.duels.services.ruling import concede, make_ruling
from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.duels.services.unblocking import take_way_out
from arbiter.duels.tasks import check_waits
from rules.core.refusals import Refused
from rules.core.rulings import Undo
from tests.arbiter.clocks.hours import NOON
from tests.arbiter.tournaments.holding import hold
from tests.cast import api_of, challenge, client_of, member, play, seal, sheet_of

REST, DAY = {"move": "rest"}, 24


def open_to(duel, name):
    """What a seat can do now besides conceding or, for None, what a storyteller can."""
    ways = ways_out(Duel.objects.with_seats().get(pk=duel.pk))
    own = [way for way in ways if (way.seat and way.seat.name) == name and not way.opens_at]
    return {way.act for way in own} - {"concede"}


def act(duel, name, what):
    take_way_out(duel=duel, seat=duel.seats.get(name=name), act=what)
    duel.refresh_from_db()


def call(duel, name="Ada"):
    seal(duel, name, REST)
    act(duel, name, "last_call")


@pytest.fixture(autouse=True)
def at_noon(time_machine):
    time_machine.move_to(NOON, tick=False)


@pytest.fixture
def friends(duel, chronicle, storyteller, ada):
    """Ada owns the chronicle, so no storyteller stands outside the duel."""
    chronicle.memberships.filter(user=ada).update(role=Role.OWNER)
    chronicle.memberships.filter(user=storyteller).update(role=Role.PLAYER)


@pytest.fixture
def held(duel):
    Duel.objects.update(holds_for_review=True)
    play(duel, Ada="strike", Bram="rest")
    assert duel.is_held


def test_a_player_claims_the_win_a_week_after_a_last_call(duel, friends, ada, bram, wait):
    browser, address = client_of(ada), reverse("clocks:way_out", args=[duel.pk])
    assert open_to(duel, "Ada") == {"seal"}
    seal(duel, "Ada", REST)
    assert 'value="last_call"' in browser.get(reverse("clocks:clock", args=[duel.pk])).text

    browser.post(address, {"act": "last_call"})
    wait(7 * DAY - 1)
    assert "The last call runs until" in browser.post(address, {"act": "claim"}, follow=True).text
    wait(1)
    browser.post(address, {"act": "claim"})

    duel.refresh_from_db()
    assert duel.outcome["winners"] == ["Ada"]
    assert bram.notices.get(text__startswith="Last call").due_at == timezone.now()


def test_a_program_calls_off_a_duel_against_a_deleted_account(duel, friends, ada, bram, wait):
    delete_account(user=bram)
    seal(duel, "Ada", REST)
    api, address = api_of(ada), reverse("api:ways_out", args=[duel.pk])

    assert api.post(address, {"act": "call_off"}).status_code == 400
    assert api.post(address, {"act": "last_call"}).status_code == 200
    assert {way["act"] for way in api.get(address).json() if way["opens_at"]} == {
        "claim",
        "call_off",
    }
    wait(2 * DAY)

    assert api.post(address, {"act": "call_off"}).json()["duel"]["status"] == "called_off"
    assert api.post(address, {"act": "claim"}).status_code == 409


def test_a_repeated_last_call_changes_nothing(duel, wait):
    call(duel)
    wait(6 * DAY)
    act(duel, "Ada", "last_call")
    wait(DAY)

    assert open_to(duel, "Ada") == {"claim", "call_off"}
    assert duel.notes.count() == 1


def test_whoever_has_not_moved_cannot_give_a_last_call(duel):
    with pytest.raises(Refused):
        act(duel, "Ada", "last_call")


def test_a_move_answers_the_call(duel, bram, wait):
    call(duel)
    play(duel, Bram="rest")
    wait(8 * DAY)
    seal(duel, "Ada", REST)

    assert open_to(duel, "Ada") == {"last_call"}
    assert bram.notices.get(text__startswith="Last call").is_read


def test_a_ruling_that_asks_anew_ends_the_call(duel, wait):
    play(duel, Ada="rest", Bram="rest")
    call(duel)
    wait(8 * DAY)
    make_ruling(duel=duel, ruling=Undo(reason="Again."))
    seal(duel, "Ada", REST)

    assert open_to(duel, "Ada") == {"last_call"}


def test_orders_that_the_clock_seals_are_no_answer(duel, timed, wait):
    timed(hours=4 * DAY)
    call(duel)
    wait(4 * DAY)
    seal(duel, "Ada", REST)
    wait(3 * DAY)

    assert duel.shown == 1
    assert "claim" in open_to(duel, "Ada")


def test_a_call_takes_no_time_away_that_the_pace_gives(duel, timed, wait):
    timed(hours=10 * DAY, on_miss="storyteller")
    call(duel)
    wait(9 * DAY)
    assert open_to(duel, "Ada") == set()

    wait(DAY)  # the storyteller is called, and never comes
    assert open_to(duel, "Ada") == {"claim", "call_off"}


def test_a_holiday_does_not_count(duel, chronicle, wait):
    call(duel)
    now = timezone.now()
    chronicle.holidays.create(name="Yule", begins=now, ends=now + timedelta(days=3))
    wait(9 * DAY)
    assert open_to(duel, "Ada") == set()

    wait(DAY)
    assert "claim" in open_to(duel, "Ada")


def test_a_substitute_gets_a_whole_wait(duel, chronicle, storyteller, wait):
    call(duel)
    wait(8 * DAY)
    substitute(seat=duel.seats.get(name="Bram"), by=storyteller, player=member(chronicle, "cleo"))

    assert open_to(duel, "Ada") == {"last_call"}


def test_the_storyteller_hears_of_a_guest_who_never_comes(duel, storyteller, wait):
    give_to_guest(seat=duel.seats.get(name="Bram"), by=storyteller)
    call(duel)
    wait(7 * DAY)

    assert "Bram has had a last call" in storyteller.notices.get().text
    assert "claim" in open_to(duel, "Ada")


def test_a_last_call_ends_a_pause_that_the_duelists_agreed(duel, timed, wait):
    timed(on_miss="storyteller")
    for seat in duel.seats.all():
        make_offer(seat=seat, kind="pause")
    call(duel)
    wait(7 * DAY)

    assert "claim" in open_to(duel, "Ada")


def test_a_storytellers_pause_outlasts_a_call_to_a_player_but_not_to_them(
    duel, storyteller, timed, wait
):
    timed()
    call(duel)
    deadlines.pause(duel=duel, cause="Away.", by_storyteller=True)
    wait(8 * DAY)
    assert open_to(duel, "Ada") == {"last_call"}

    act(duel, "Ada", "last_call")
    wait(7 * DAY)
    act(duel, "Ada", "carry_on")

    assert duel.clock.paused_at is None
    assert storyteller.notices.filter(text__startswith="Last call").exists()


def test_a_step_that_nobody_reviews_is_shown_and_cannot_be_called_off(duel, held, wait):
    act(duel, "Bram", "last_call")
    wait(7 * DAY)
    assert open_to(duel, "Bram") == open_to(duel, "Ada") == {"carry_on"}

    act(duel, "Bram", "carry_on")
    play(duel, Ada="rest", Bram="rest")

    assert (duel.shown, duel.is_held) == (2, False)


@pytest.mark.parametrize("how", ["leaves", "is demoted", "deletes their account"])
def test_a_held_step_is_shown_when_the_last_storyteller_goes(
    duel, held, chronicle, storyteller, ada, django_capture_on_commit_callbacks, how
):
    chronicle.memberships.filter(user=ada).update(role=Role.OWNER)
    membership = chronicle.memberships.get(user=storyteller)

    with django_capture_on_commit_callbacks(execute=True):
        if how == "leaves":
            leave_chronicle(membership=membership)
        elif how == "is demoted":
            change_role(membership=membership, role=Role.PLAYER, by=ada)
        else:
            delete_account(user=storyteller)
        assert open_to(duel, "Bram") == {"carry_on"}  # even if the task is lost

    duel.refresh_from_db()
    assert (duel.shown, duel.is_held) == (1, False)


def test_a_step_that_is_never_played_can_be_called_off(duel, time_machine):
    seal(duel, "Bram", REST)
    call(duel)
    time_machine.shift(timedelta(days=7))

    assert open_to(duel, "Ada") == {"call_off"}


def test_in_a_bigger_fight_only_the_absent_go_and_nobody_calls_it_off(chronicle, ada, bram, wait):
    teams = {ada: "Red", member(chronicle, "cleo"): "Red", bram: "Blue"}
    seats = [seat_for(sheet_of(user, chronicle), team=team) for user, team in teams.items()]
    melee = arrange_duel(chronicle=chronicle, system="toy", seats=seats)
    seal(melee, "Bram", REST)
    call(melee)
    wait(7 * DAY)
    assert open_to(melee, "Ada") == open_to(melee, "Bram") == {"claim"}

    act(melee, "Ada", "claim")

    assert [seat.name for seat in melee.seats.filter(is_asked=True)] == ["Ada", "Bram"]


def test_it_is_a_draw_when_all_who_still_fight_are_absent(chronicle, ada, bram, wait):
    seats = [seat_for(sheet_of(user, chronicle)) for user in (ada, bram, member(chronicle, "cleo"))]
    melee = arrange_duel(chronicle=chronicle, system="toy", seats=seats)
    concede(seat=melee.seats.get(name="Ada"))
    act(melee, "Ada", "last_call")
    wait(7 * DAY)
    act(melee, "Ada", "claim")

    assert melee.outcome["winners"] == []


def test_a_tournaments_duel_is_claimed_and_never_called_off(chronicle, storyteller, wait):
    bout = hold(chronicle, 2).bouts.get()
    name = bout.duel.seats.first().name
    call(bout.duel, name)
    wait(7 * DAY)

    assert open_to(bout.duel, name) == {"claim"}
    assert open_to(bout.duel, None) == {"rule"}


def test_a_storyteller_calls_a_duel_off_at_the_bench(duel, storyteller):
    client_of(storyteller).post(reverse("bench:call_off", args=[duel.pk]))

    duel.refresh_from_db()
    assert (duel.status, duel.outcome) == ("called_off", None)
    assert ways_out(duel) == []


def test_a_challenge_that_nobody_answers_can_be_taken_back_at_once(chronicle, ada, bram):
    assert open_to(challenge(chronicle, ada, bram), "Ada") == {"call_off"}


def test_nobody_is_told_that_a_storyteller_was_called_when_there_is_none(duel, friends, bram):
    address = reverse("duels:dispute", args=[duel.pk, 0])

    page = client_of(bram).post(address, {"text": "Unfair."}, follow=True).text

    assert "no storyteller to call" in page
    assert "No storyteller stands outside this duel" in page
    assert "been called" not in page
    assert "has called" not in page


def test_the_default_is_played_when_no_storyteller_can_be_called(duel, friends, timed, wait):
    timed(on_miss="storyteller")
    seal(duel, "Ada", REST)
    wait(DAY)

    assert (duel.shown, duel.clock.has_called_storyteller) == (1, False)


def test_the_clock_runs_again_when_the_storyteller_that_it_called_has_gone(
    duel, chronicle, storyteller, timed, wait
):
    timed(on_miss="storyteller")
    wait(DAY)
    chronicle.memberships.filter(user=storyteller).update(role=Role.PLAYER)
    check_waits(chronicle.pk)
    wait(DAY)

    assert duel.shown == 1


def test_time_in_which_the_site_was_down_does_not_count(duel, wait):
    call(duel)
    wait(8 * DAY, down=True)

    assert open_to(duel, "Ada") == set()

import pytest

from arbiter.clocks.models import Clock
from arbiter.duels.models import Duel
from arbiter.duels.services.challenges import call_off, change_terms
from arbiter.duels.services.deadlines import set_clock
from arbiter.duels.services.rematches import rematch
from arbiter.duels.services.ruling import concede
from rules.core.refusals import Refused
from tests.cast import api_of, client_of, duel_between


@pytest.fixture
def over(chronicle, ada, bram):
    duel = duel_between(chronicle, ada, bram, visibility="private")
    set_clock(duel=duel, pace=Clock(hours=36))
    concede(seat=duel.seats.last())
    return duel


def test_both_players_tapping_gives_one_duel_on_the_same_terms(over, ada, bram):
    path = f"duels/{over.pk}/rematch/"
    for _ in "12":
        client_of(ada).post(f"/{path}")
    assert (
        bram.notices.still_true().filter(text__contains="challenges you to a rematch").count() == 1
    )
    assert "Accept the rematch" in client_of(bram).get(over.get_absolute_url()).text

    answers = [api_of(user).post(f"/api/v1/{path}").status_code for user in (bram, ada)]

    again = Duel.objects.exclude(pk=over.pk).get()
    assert answers == [200, 200]
    assert (again.status, again.visibility, again.clock.hours) == ("running", "private", 36)
    assert [seat.sheet for seat in again.seats.all()] == [seat.sheet for seat in over.seats.all()]


def test_only_its_players_get_the_button_or_a_rematch(over, storyteller):
    assert "/rematch/" not in client_of(storyteller).get(over.get_absolute_url()).text
    assert api_of(storyteller).post(f"/api/v1/duels/{over.pk}/rematch/").status_code == 403


def test_a_running_duel_has_none(duel, ada):
    with pytest.raises(Refused, match="until the duel is over"):
        rematch(duel=duel, player=ada)


def test_a_declined_rematch_can_be_offered_again(over, ada, bram):
    declined = call_off(duel=rematch(duel=over, player=ada), by=bram)

    assert rematch(duel=over, player=bram) != declined


def test_a_tap_does_not_agree_to_changed_terms(over, ada, bram):
    change_terms(duel=rematch(duel=over, player=ada), by=ada, options={})

    assert rematch(duel=over, player=bram).status == "challenge"


def test_a_bot_agrees_at_once(over, ada):
    over.seats.filter(name="Bram").update(player=None, sheet=None, bot="easy")

    assert rematch(duel=over, player=ada).status == "running"


def test_there_is_none_with_a_player_who_left_or_has_blocked_one(over, ada, bram):
    bram.blocks.create(blocked=ada)
    with pytest.raises(Refused, match="cannot duel"):
        rematch(duel=over, player=ada)

    bram.memberships.all().delete()
    with pytest.raises(Refused, match="No player of this chronicle plays Bram"):
        rematch(duel=over, player=ada)

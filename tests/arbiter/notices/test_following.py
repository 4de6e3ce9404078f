import pytest

from arbiter.chronicles.models import Chronicle
from arbiter.duels.services.ruling import concede
from arbiter.duels.services.visibility import set_visibility
from arbiter.notices.following import tell_tournament_followers
from tests.arbiter.tournaments.holding import announce, hold
from tests.cast import client_of, play


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def news(user):
    return [each.text for each in user.notices.still_true().filter(kind="followed")]


def test_a_follower_has_the_latest_news_only(duel, stranger, committed):
    client = client_of(stranger)
    for _ in "12":
        client.post(f"/duels/{duel.pk}/follow/")
    assert "Stop following" in client.get(duel.get_absolute_url()).text

    with committed():
        play(duel, Ada="rest", Bram="rest")
    assert news(stranger) == [f"New in Ada vs Bram: {duel.steps.get(number=1).title}."]
    with committed():
        concede(seat=duel.seats.last())
    assert news(stranger) == ["Ada vs Bram is over: victory to Ada."]

    client.post(f"/duels/{duel.pk}/follow/", {"stop": ""})
    assert (news(stranger), stranger.follows.count()) == ([], 0)


@pytest.mark.parametrize(
    ("change", "goes_on"),
    [
        ({"visibility": "unlisted"}, True),
        ({"visibility": "unlisted", "revoke_link": True}, False),
        ({"visibility": "private"}, False),
    ],
)
def test_notices_stop_when_access_does(duel, stranger, committed, change, goes_on):
    duel, client = set_visibility(duel=duel, visibility="unlisted"), client_of(stranger)
    client.post(f"/duels/{duel.address}/follow/", follow=True)

    set_visibility(duel=duel, **change)
    with committed():
        play(duel, Ada="rest", Bram="rest")

    assert bool(news(stranger)) == ("Ada vs Bram" in client.get("/following/").text) == goes_on


def test_a_tournaments_follower_hears_of_its_duels_results(chronicle, stranger, committed):
    tournament = hold(chronicle, 4)
    client_of(stranger).post(f"/tournaments/{tournament.pk}/follow/")

    with committed():
        concede(seat=tournament.bouts.first().duel.seats.last())

    assert ["is over: victory to" in text for text in news(stranger)] == [True]


def test_a_tournaments_news_stops_when_its_chronicle_closes(chronicle, stranger):
    tournament = announce(chronicle)
    client_of(stranger).post(f"/tournaments/{tournament.pk}/follow/")

    tell_tournament_followers(tournament_id=tournament.pk, occasion="1", text="Open.")
    Chronicle.objects.update(is_public=False)
    tell_tournament_followers(tournament_id=tournament.pk, occasion="2", text="Closed.")

    assert news(stranger) == ["Open."]


def test_a_tournaments_follower_hears_of_its_champion(chronicle, stranger, committed):
    tournament = hold(chronicle, 2)
    client_of(stranger).post(f"/tournaments/{tournament.pk}/follow/")

    with committed():
        concede(seat=tournament.bouts.get().duel.seats.last())

    assert sum(text.endswith("is the champion.") for text in news(stranger)) == 1

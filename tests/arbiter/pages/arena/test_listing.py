"""What the arena and a player's page show."""

from datetime import time

import pytest

from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Clock
from arbiter.duels.services.ruling import concede
from arbiter.pages.arena import views
from arbiter.pages.arena.selectors import Speed, open_challenges, open_tournaments
from tests.arbiter.tournaments.holding import announce
from tests.cast import accept, challenge, client_of, duel_between

PAGES = [f"/arena/?show={name}" for name in ("challenges", "duels", "tournaments", "chronicles")]


def everything(user):
    client = client_of(user)
    return "".join(client.get(page).text for page in [*PAGES, "/players/ada/"])


def furnish(chronicle, ada, bram, visibility):
    challenge(chronicle, ada, title="Waiting", visibility=visibility)
    duel_between(chronicle, ada, bram, title="Fighting", visibility=visibility)
    won = duel_between(chronicle, ada, bram, title="Finished", visibility=visibility)
    concede(seat=won.seats.last())


def test_a_chronicle_is_not_listed_until_it_chooses(db):
    assert not Chronicle.objects.create(name="New").is_in_arena


def test_a_listed_chronicle_shows_what_is_public(chronicle, ada, bram):
    furnish(chronicle, ada, bram, "public")
    announce(chronicle, name="Cup")

    shown = everything(None)

    assert all(each in shown for each in ("Waiting", "Fighting", "Finished", "Cup", "/sheets/"))
    assert "Won 1, drew 0, lost 0" in shown
    assert "Won 0, drew 0, lost 1" in client_of(None).get("/players/bram/").text


@pytest.mark.parametrize("closed", [{"is_listed": False}, {"is_public": False}])
def test_another_chronicle_changes_nothing_even_for_its_members(chronicle, ada, bram, closed):
    Chronicle.objects.update(**closed)
    before = everything(None), everything(ada)

    furnish(chronicle, ada, bram, "public")
    announce(chronicle, name="Cup")
    ada.notices.all().delete()

    assert (everything(None), everything(ada)) == before
    assert "Academy" not in before[1]


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_a_duel_that_is_not_public_is_neither_shown_nor_counted(chronicle, ada, bram, visibility):
    furnish(chronicle, ada, bram, visibility)

    shown = everything(ada)

    assert "/duels/" not in shown
    assert all(each in shown for each in ("Won 0,", "Open challenges (0)", "Under way (0)"))


def test_a_challenge_shows_its_pace_and_its_challengers_zone(chronicle, ada):
    ada.time_zone = "Asia/Tokyo"
    ada.save()
    challenge(chronicle, ada, pace=Clock(hours=36))

    page = client_of(None).get("/arena/").text

    assert "Asia/Tokyo" in page
    assert "36 hours" in page


def test_a_challenge_with_no_free_seat_is_not_listed(chronicle, ada, bram):
    challenge(chronicle, ada, bram)
    accept(challenge(chronicle, ada), bram)

    assert not open_challenges(None)


def test_every_pace_falls_in_one_band(chronicle, ada):
    paces = {
        Speed.QUICK: [Clock(hours=11)],
        Speed.DAILY: [Clock(hours=12), Clock(hours=48), Clock(time_of_day=time(20))],
        Speed.SLOW: [Clock(hours=49), Clock(hours=72, time_of_day=time(20))],
        Speed.UNTIMED: [Clock()],
    }
    issued = {
        band: {challenge(chronicle, ada, pace=pace) for pace in each}
        for band, each in paces.items()
    }

    assert {band: set(open_challenges(None, pace=band)) for band in Speed} == issued
    assert (open_challenges(None, "toy").count(), open_challenges(None, "taom").count()) == (7, 0)


def test_a_tournament_has_its_own_pace_or_its_chronicles(chronicle):
    plain = announce(chronicle)
    announce(chronicle, sign_up="closed")
    assert list(open_tournaments(pace=Speed.UNTIMED)) == [plain]

    chronicle.paces.create(name="Weekly", hours=168, is_usual=True)
    quick = announce(chronicle, pace=chronicle.paces.create(name="Blitz", hours=1))

    found = {band: list(open_tournaments(pace=band)) for band in Speed}
    assert found == {"quick": [quick], "daily": [], "slow": [plain], "untimed": []}


def test_it_is_paged_and_survives_a_filter_that_it_does_not_know(chronicle, ada, monkeypatch):
    monkeypatch.setattr(views, "ROWS_PER_PAGE", 1)
    for title in ("Older", "Newer"):
        challenge(chronicle, ada, title=title)

    page = client_of(None).get("/arena/", {"page": 2, "pace": "brisk", "show": "?"}).text

    assert ("Older" in page, "Newer" in page, "Page 2 of 2" in page) == (True, False, True)

"""Costly requests run one by one for each sender, and wait while other threads are at work."""

import json
import threading
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arbiter import pacing
from arbiter.bots.playing import play_seat
from arbiter.chronicles.models import Role
from arbiter.costly import one_at_a_time
from arbiter.duels.models import Seat
from arbiter.duels.selectors.scripts import script_of
from arbiter.pacing import NAP, give_way, giving_way
from arbiter.trials.services import play_slice, start_trial
from rules.core.script import write_script
from rules.core.setup import Entrant
from tests.arbiter.workshop.designing import define
from tests.cast import client_of, play, reauthenticated


class Clocks:
    """Stands in for `time`. Other threads work through each of the first `busy_naps` naps."""

    own = others = 0.0
    naps = busy_naps = 0

    def thread_time(self):
        return self.own

    def process_time(self):
        return self.own + self.others

    def sleep(self, seconds):
        self.naps += 1
        self.others += seconds * (self.naps <= self.busy_naps)

    def naps_after(self, *, own, others):
        self.own, self.others = self.own + own, self.others + others
        give_way()
        return self.naps


@pytest.fixture
def clocks(monkeypatch):
    monkeypatch.setattr(pacing, "time", clocks := Clocks())
    return clocks


def test_long_work_waits_until_the_others_are_done(clocks):
    clocks.busy_naps = 2
    with giving_way():
        assert clocks.naps_after(own=0.01, others=0) == 0
        assert clocks.naps_after(own=0.01, others=0.001) == 3


def test_long_work_keeps_a_tenth_of_a_process_that_is_never_quiet(clocks):
    clocks.busy_naps = 1_000
    with giving_way():
        assert clocks.naps_after(own=0.1, others=0.1) * NAP == pytest.approx(0.9, abs=2 * NAP)


def test_other_work_never_waits(clocks):
    assert clocks.naps_after(own=1, others=1) == 0


def test_nothing_waits_in_a_transaction(clocks, db):
    with giving_way():
        assert clocks.naps_after(own=1, others=1) == 0


def test_a_sender_waits_for_their_own_costly_request_and_for_nobody_elses(monkeypatch):
    has_let_go_of_the_database, served = threading.Event(), []
    connection = SimpleNamespace(close=has_let_go_of_the_database.set)
    monkeypatch.setattr("arbiter.costly.connection", connection)

    def ask(sender):
        with one_at_a_time(sender):
            served.append(sender)

    with one_at_a_time("Ada"):
        (again := threading.Thread(target=ask, args=["Ada"])).start()
        assert has_let_go_of_the_database.wait(30)
        ask("Bram")
    again.join()

    assert served == ["Bram", "Ada"]


@pytest.fixture
def looks(monkeypatch):
    """One item for each time that a request offered to give way."""
    offers = []
    monkeypatch.setattr(pacing._Pace, "give_way", lambda pace: offers.append(pace))
    return offers


@pytest.fixture
def finished(duel):
    while not duel.outcome:
        play(duel, Ada={"move": "strike", "prose": "Have at you."}, Bram="rest")
    return duel


def test_whatever_grows_with_a_duel_gives_way(finished, ada, looks):
    ada.memberships.update(role=Role.OWNER)
    client, script = reauthenticated(ada), json.dumps(write_script(script_of(finished))).encode()
    duel, chronicle = f"/duels/{finished.pk}/", f"/chronicles/{finished.chronicle_id}/"
    pages = "script.json", "verify/", "replay/", "history/1/", "post/", "steps/1/post/", "feed.atom"
    calls = "script/", "steps/", "post/", "steps/1/post/"
    read = [*(duel + each for each in pages), *(f"/api/v1{duel}{each}" for each in calls)]
    posted = "/verify/", "/accounts/data/", f"{chronicle}export/", f"{chronicle}duels/import/"

    def gives_way(send, *arguments):
        looks.clear()
        assert send(*arguments).status_code == 200, arguments[0]
        return bool(looks)

    for address in *read, f"/embed{duel}":
        assert gives_way(client.get, address), address
    for address in posted:
        assert gives_way(client.post, address, {"file": SimpleUploadedFile("d", script)}), address
    assert gives_way(client_of(None).get, duel)
    assert not gives_way(client.get, duel)


def test_bots_that_try_a_game_give_way_at_each_step(chronicle, storyteller, looks, monkeypatch):
    monkeypatch.setattr("rules.house.trials.MAX_DUELS", 10)
    monkeypatch.setattr("rules.house.trials.DUELS_A_MATCH", 1)

    client_of(storyteller).get(f"/games/{define(chronicle, storyteller).pk}/try/bots/")

    assert len(looks) > 30


def test_a_hard_bot_gives_way_while_it_thinks(duel, looks):
    duel.seats.filter(name="Bram").update(player=None, bot=Seat.Bot.HARD)

    play_seat(seat_id=duel.seats.get(name="Bram").pk)

    assert looks


def test_a_trial_gives_way(duel, looks):
    doll = Entrant("Doll", {"hearts": 2})
    trial = start_trial(chronicle=duel.chronicle, game=duel.game, one=doll, other=doll, duels=1)

    play_slice(trial_id=trial.pk, played=0)

    assert looks

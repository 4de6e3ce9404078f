"""An entrant who is still present can end a tournament that everyone else has left."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from arbiter.duels.models import Duel
from arbiter.duels.services import deadlines
from arbiter.duels.services.ruling import make_ruling
from arbiter.tournaments import tasks
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.unblocking import give_last_call, go_on
from rules.core.refusals import Refused
from rules.core.rulings import Declare
from tests.arbiter.tournaments.holding import (
    bout_named,
    hold,
    news,
    player_of,
    ranking,
    running,
    win,
)
from tests.cast import client_of, play, seal


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def call_and_go_on(tournament, name):
    player = player_of(tournament, name)
    give_last_call(tournament=tournament, player=player)
    with days_later(8):
        go_on(tournament=tournament, player=player)


def test_two_absent_players_do_not_hold_up_the_third(chronicle, storyteller):
    tournament = hold(chronicle, 3)
    address = reverse("tournaments:last_call", args=[tournament.pk])
    player = player_of(tournament, "Mage1")
    page = client_of(player)

    page.post(address)

    assert "last call" in news(storyteller)[0]
    assert "last call" in news(player_of(tournament, "Mage3"))[0]
    with days_later(6), pytest.raises(Refused, match="run out"):
        go_on(tournament=tournament, player=player)
    with days_later(8):
        assert "Mage2 is withdrawn." in page.get(address).text
        page.post(address, {"go_on": ""})
    assert ranking(tournament) == ["Mage1", "Mage2", "Mage3"]
    assert news(storyteller) == []


def test_nobody_is_withdrawn_from_a_match_that_is_being_played(chronicle):
    tournament = hold(chronicle, 3)
    player = player_of(tournament, "Mage1")
    give_last_call(tournament=tournament, player=player)
    seal(tournament.bouts.get().duel, "Mage2", {"move": "rest"})

    with days_later(8):
        go_on(tournament=tournament, player=player)

    assert running(tournament) == ["Mage2 vs Mage3"]


def test_nobody_loses_the_time_that_a_slow_pace_gave_them(chronicle):
    tournament = hold(chronicle, 3, pace=chronicle.paces.create(name="Slow", hours=14 * 24))

    call_and_go_on(tournament, "Mage1")

    assert running(tournament) == ["Mage2 vs Mage3"]


def test_whoever_keeps_a_duel_from_starting_is_told_and_then_withdrawn(chronicle):
    tournament = hold(chronicle, 3)
    seed = player_of(tournament, "Mage1")
    seed.sheets.update(approved=None)
    win(tournament, "Mage2")
    assert "next duel cannot start" in news(seed)[-1]

    call_and_go_on(tournament, "Mage2")

    assert ranking(tournament)[0] == "Mage2"


def test_a_doubt_that_nobody_answers_goes_as_its_duel_stands(chronicle):
    tournament = hold(chronicle, 3)
    win(tournament, "Mage2", "Mage1")
    duel = bout_named(tournament, "Mage2 vs Mage3").duel
    make_ruling(duel=duel, ruling=Declare(("Mage3",), reason="Foul."))
    advance_tournament(tournament_id=tournament.pk)

    call_and_go_on(tournament, "Mage3")

    assert running(tournament) == ["Mage1 vs Mage3"]


def test_only_an_entrant_gives_a_last_call(chronicle, ada):
    with pytest.raises(Refused):
        give_last_call(tournament=hold(chronicle, 2), player=ada)


def test_entrants_are_told_once_that_it_has_run_out(chronicle):
    tournament = hold(chronicle, 3)
    player = player_of(tournament, "Mage1")
    give_last_call(tournament=tournament, player=player)
    counts = []
    for days in 6, 8, 9:
        with days_later(days):
            tasks.sweep()
        counts.append(sum("has run out" in text for text in news(player)))

    assert counts == [0, 1, 1]


def test_a_step_that_nobody_reviews_is_shown_though_its_duelists_have_gone(chronicle, storyteller):
    tournament = hold(chronicle, 3)
    Duel.objects.update(holds_for_review=True)
    play(Duel.objects.get(), Mage2="strike", Mage3="rest")

    call_and_go_on(tournament, "Mage1")

    assert Duel.objects.get().shown == 1
    assert running(tournament) == ["Mage2 vs Mage3"]


def test_a_storytellers_pause_is_ended_and_costs_no_duelist_their_place(chronicle, storyteller):
    tournament = hold(chronicle, 3, pace=chronicle.paces.create(name="Daily", hours=24))
    deadlines.pause(duel=Duel.objects.get(), cause="Illness.", by_storyteller=True)

    call_and_go_on(tournament, "Mage1")

    assert running(tournament) == ["Mage2 vs Mage3"]
    assert Duel.objects.get().clock.paused_at is None

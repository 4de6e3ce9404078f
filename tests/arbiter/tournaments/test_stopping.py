"""Duels that their tournament stops while they are under way."""

from contextlib import suppress
from functools import partial

import pytest
from django.db import transaction
from django.urls import reverse

from arbiter.clocks.models import Clock
from arbiter.duels.models import Duel
from arbiter.duels.services.deadlines import observe_holiday
from arbiter.duels.services.disputes import raise_dispute, settle_dispute
from arbiter.duels.services.ruling import make_ruling, release_held_steps
from arbiter.tournaments.selectors.ladders import ladder_of
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.amending import reinstate, remove_entrant, withdraw
from arbiter.tournaments.services.starting import call_off_tournament
from rules.core.refusals import Refused
from rules.core.rulings import Declare, Undo
from tests.arbiter.tournaments.holding import entry, give_up, hold, ranking, running
from tests.cast import client_of, play
from tests.racing import at_once


@pytest.fixture
def tournament(chronicle, storyteller):
    return hold(chronicle, 2, pace=chronicle.paces.create(name="Daily", hours=24))


@pytest.fixture
def duel(tournament):
    return tournament.bouts.get().duel


def player(duel, name):
    return duel.seats.get(name=name).player


def losses(chronicle):
    ladder = ladder_of(chronicle=chronicle, system="toy")
    return {rung.sheet.name: rung.record.lost for rung in ladder}


def test_a_called_off_duel_asks_nothing_more_of_its_players(tournament, duel, storyteller):
    call_off_tournament(tournament=tournament, by=storyteller)

    unread = player(duel, "Mage1").notices.filter(is_read=False, key__startswith="duel")
    assert [each.text for each in unread] == [
        "Mage1 vs Mage2 is called off. Its whole tournament was cancelled."
    ]
    assert Clock.objects.get().deadline is None


@pytest.mark.parametrize("is_held", [False, True])
def test_nothing_sets_a_called_off_duel_going_again(tournament, duel, storyteller, is_held):
    play(duel, Mage1="strike", Mage2="rest")
    Duel.objects.update(holds_for_review=is_held)
    play(duel, Mage1="strike", Mage2="rest")
    dispute = raise_dispute(seat=duel.seats.first(), step=1, text="Unfair.")
    call_off_tournament(tournament=tournament, by=storyteller)

    with pytest.raises(Refused, match="called off"):
        make_ruling(duel=duel, ruling=Undo(reason="Misread."))
    settle_dispute(dispute=dispute, by=storyteller, answer="It is over now.")
    release_held_steps(duel=duel)

    assert Duel.objects.get().status == Duel.Status.CALLED_OFF
    bench = client_of(storyteller).get(reverse("bench:bench", args=[duel.pk]))
    assert [offer.key for offer in bench.context["offers"]] == ["remark"]


@pytest.mark.parametrize("is_held", [False, True])
def test_withdrawing_in_the_middle_of_a_duel_loses_it(chronicle, tournament, duel, is_held):
    Duel.objects.update(holds_for_review=is_held)
    play(duel, Mage1="rest", Mage2="strike")
    leaver = client_of(player(duel, "Mage1"))
    address = reverse("tournaments:withdraw", args=[tournament.pk])

    assert "will count as a loss" in leaver.get(address).text
    leaver.post(address)

    assert losses(chronicle) == {"Mage1": 1, "Mage2": 0}
    assert ranking(tournament) == ["Mage2", "Mage1"]


def test_a_forfeited_match_is_open_again_after_a_return(tournament, duel, storyteller):
    play(duel, Mage1="rest", Mage2="strike")
    withdraw(tournament=tournament, player=player(duel, "Mage1"))
    advance_tournament(tournament_id=tournament.pk)

    reinstate(entry=entry(tournament, "Mage1"), by=storyteller)

    assert running(tournament) == ["Mage1 vs Mage2"]


def test_withdrawing_before_the_first_step_changes_no_rating(chronicle, tournament, duel):
    withdraw(tournament=tournament, player=player(duel, "Mage1"))

    assert losses(chronicle) == {}


def test_a_storyteller_cannot_disqualify_their_own_opponent(tournament, duel):
    rival, by = entry(tournament, "Mage2"), player(duel, "Mage1")

    with pytest.raises(Refused, match="another storyteller"):
        remove_entrant(entry=rival, disqualify=True, reason="Too good.", by=by)


def test_a_match_that_is_drawn_again_and_again_calls_the_storyteller_once(tournament, storyteller):
    told = []
    for _ in range(3):
        make_ruling(duel=tournament.bouts.last().duel, ruling=Declare(reason="Both are away."))
        advance_tournament(tournament_id=tournament.pk)
        told.append(storyteller.notices.filter(text__contains="keep drawing").count())

    assert told == [0, 1, 1]


def test_a_withdrawal_a_concession_and_a_holiday_at_once_do_not_deadlock(workers, chronicle):
    tournament = hold(chronicle, 4, pace=chronicle.paces.create(name="Daily", hours=24))
    first, second = tournament.bouts.select_related("home", "away", "duel")
    play(first.duel, Mage1="rest", Mage4="rest")
    due = first.duel.clock.deadline
    holiday = chronicle.holidays.create(name="Yule", begins=first.duel.created_at, ends=due)

    def concede_too():
        with suppress(Refused):
            give_up(first, first.away)

    at_once(
        partial(withdraw, tournament=tournament, player=player(first.duel, "Mage4")),
        concede_too,
        partial(give_up, second, second.away),
        partial(transaction.atomic(observe_holiday), holiday=holiday),
    )
    advance_tournament(tournament_id=tournament.pk)

    assert running(tournament) == ["Mage1 vs Mage2"]

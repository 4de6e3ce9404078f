from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from arbiter.chronicles.models import Role
from arbiter.duels.models import Duel
from arbiter.duels.services.ruling import concede, make_ruling
from arbiter.panel.dashboard import needs_of
from arbiter.sheets.services import ready_made
from arbiter.tournaments import tasks
from arbiter.tournaments.models import Tournament
from arbiter.tournaments.pairing.plan import Format
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.amending import set_result
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.starting import call_off_tournament, start_tournament
from arbiter.visitors import Visitor
from rules.core.refusals import Refused
from rules.core.registry import systems
from rules.core.rulings import Declare
from tests.arbiter.tournaments.holding import (
    announce,
    entry,
    give_up,
    hold,
    play_to_the_end,
    ranking,
    running,
    win,
)
from tests.cast import sheet_of
from tests.racing import at_once


@pytest.mark.parametrize("format", Format)
def test_every_format_runs_to_a_champion(chronicle, format):
    tournament = hold(chronicle, 5, format=format, third_place=True)

    play_to_the_end(tournament)

    assert tournament.status == Tournament.Status.OVER
    assert [each.place for each in tournament.entries.order_by("place")] == [1, 2, 3, 4, 5]
    assert ranking(tournament)[0] == "Mage1"


@pytest.mark.parametrize("system", sorted(systems()))
def test_a_tournament_can_be_held_in_every_game(chronicle, ada, bram, system):
    tournament = announce(chronicle, system=system)
    sheet = next((each.sheet for each in ready_made(tournament.game)), {})
    sheets = [sheet_of(each, chronicle, system, sheet) for each in (ada, bram)]
    add_entrants(tournament=tournament, by=None, sheets=sheets)
    start_tournament(tournament=tournament, by=None)

    win(tournament, "Bram")

    assert ranking(tournament) == ["Bram", "Ada"]


def test_the_end_of_a_duel_advances_its_winner(chronicle, django_capture_on_commit_callbacks):
    tournament = hold(chronicle, 3)

    with django_capture_on_commit_callbacks(execute=True):
        give_up(tournament.bouts.get(), entry(tournament, "Mage2"))

    assert running(tournament) == ["Mage1 vs Mage3"]


def test_the_sweep_takes_in_a_result_whose_task_was_lost(chronicle):
    tournament = hold(chronicle, 3)
    give_up(tournament.bouts.get(), entry(tournament, "Mage2"))
    assert running(tournament) == ["Mage2 vs Mage3"]

    tasks.sweep()
    tasks.sweep()

    assert running(tournament) == ["Mage1 vs Mage3"]


def test_results_that_race_make_each_duel_once(workers, chronicle):
    tournament = hold(chronicle, 8)
    advance = partial(advance_tournament, tournament_id=tournament.pk)

    for duels_by_now in (4, 6, 7):
        bouts = list(tournament.bouts.filter(status="running").select_related("away", "duel"))
        assert Duel.objects.count() == tournament.bouts.count() == duels_by_now
        at_once(*(partial(give_up, bout, bout.away) for bout in bouts), advance, advance)
        at_once(advance, advance, advance)

    assert ranking(tournament)[0] == "Mage1"
    assert Duel.objects.count() == 7


def test_a_correction_that_races_with_the_next_result_leaves_one_final(
    workers, chronicle, storyteller
):
    tournament = hold(chronicle, 3)
    win(tournament, "Mage2")
    first, final = tournament.bouts.select_related("away", "duel")

    def finish_the_final():
        with suppress(Refused):
            give_up(final, final.away)

    at_once(
        finish_the_final,
        partial(set_result, bout=first, winner=first.away, reason="Misread.", by=storyteller),
    )
    advance_tournament(tournament_id=tournament.pk)

    assert running(tournament) == ["Mage1 vs Mage3"]
    assert ranking(tournament) == []


def test_a_match_is_fought_one_duel_at_a_time_and_the_first_seat_alternates(chronicle):
    tournament = hold(chronicle, 2, best_of=3)

    win(tournament, "Mage1", "Mage2", "Mage2")

    assert [b.duel.seats.first().name for b in tournament.bouts.all()] == [
        "Mage1",
        "Mage2",
        "Mage1",
    ]
    assert ranking(tournament) == ["Mage2", "Mage1"]


def test_a_drawn_duel_is_fought_again(chronicle):
    tournament = hold(chronicle, 2)

    make_ruling(duel=tournament.bouts.get().duel, ruling=Declare(reason="Both fell."))
    advance_tournament(tournament_id=tournament.pk)

    assert [bout.status for bout in tournament.bouts.all()] == ["decided", "running"]


def test_teams_can_fight_together(chronicle):
    tournament = hold(chronicle, 2, team_size=2, team_play="together")

    seats = tournament.bouts.get().duel.seats.all()
    win(tournament, "Team2")

    assert [seat.team for seat in seats] == ["Team1", "Team1", "Team2", "Team2"]
    assert ranking(tournament) == ["Team2", "Team1"]


def test_teams_can_fight_in_turn(chronicle):
    tournament = hold(chronicle, 2, team_size=2, best_of=3)

    win(tournament, "Team1", "Team2")

    titles = [bout.duel.title for bout in tournament.bouts.all()]
    assert titles == ["Mage1 vs Mage3", "Mage4 vs Mage2", "Mage1 vs Mage3"]


def test_namesakes_are_told_apart(chronicle, ada, bram):
    tournament = announce(chronicle)
    sheets = [sheet_of(each, chronicle, name="Merlin") for each in (ada, bram)]
    add_entrants(tournament=tournament, by=None, sheets=sheets)
    start_tournament(tournament=tournament, by=None)

    concede(seat=tournament.bouts.get().duel.seats.get(player=ada))
    advance_tournament(tournament_id=tournament.pk)

    assert tournament.entries.get(place=1).members.get().player == bram


def test_a_deleted_sheet_does_not_strand_its_entrant(chronicle):
    tournament = hold(chronicle, 3)
    chronicle.sheets.get(name="Mage1").delete()

    win(tournament, "Mage2")

    assert running(tournament) == ["Mage1 vs Mage2"]


def test_a_duel_that_cannot_start_calls_the_storyteller_and_holds_up_no_other(
    chronicle, storyteller
):
    tournament = hold(chronicle, 4, start=False)
    membership = chronicle.memberships.filter(user__username="mage1")
    membership.update(role=Role.SPECTATOR)

    start_tournament(tournament=tournament, by=storyteller)

    ((_, (need,)),) = needs_of(Visitor(storyteller))
    assert storyteller.notices.get().text.endswith(need.detail)
    assert need.detail.startswith("Mage1 vs Mage4 cannot start.")
    assert running(tournament) == ["Mage2 vs Mage3"]
    membership.update(role=Role.PLAYER)
    tasks.sweep()
    assert running(tournament) == ["Mage2 vs Mage3", "Mage1 vs Mage4"]
    assert not needs_of(Visitor(storyteller))


def test_it_starts_on_time_or_says_why_not(chronicle):
    now = timezone.now()
    due, empty = hold(chronicle, 2, start=False, starts_at=now), announce(chronicle, starts_at=now)
    later = hold(chronicle, 2, start=False, starts_at=now + timedelta(hours=1))

    tasks.sweep()

    empty.refresh_from_db()
    assert (running(due), running(later)) == (["Mage1 vs Mage2"], [])
    assert "two entrants" in empty.trouble


def test_a_private_chronicles_duels_are_not_public(chronicle):
    chronicle.is_public = False
    chronicle.save()

    assert hold(chronicle, 2).bouts.get().duel.visibility == Duel.Visibility.UNLISTED


def test_calling_it_off_stops_its_duels(chronicle, storyteller):
    tournament = hold(chronicle, 4)

    call_off_tournament(tournament=tournament, by=storyteller)

    assert [duel.status for duel in Duel.objects.all()] == [Duel.Status.CALLED_OFF] * 2


def test_entrants_are_told_once_to_check_in_and_who_won(chronicle):
    tournament = hold(chronicle, 2, start=False, check_in_at=timezone.now())
    tasks.sweep()
    tasks.sweep()
    tournament.entries.update(has_checked_in=True)
    start_tournament(tournament=tournament, by=None)

    win(tournament, "Mage2")

    news = tournament.members.first().player.notices.filter(kind="tournament").order_by("pk")
    assert [notice.text.removeprefix("The Spring Trials: ") for notice in news] == [
        "A storyteller has entered Mage1.",
        "Check-in is open. Check in to keep your place.",
        "It has started. See who meets whom.",
        "Mage1 is knocked out by Mage2 (Final).",
        "Mage2 is the champion. Mage1 takes place 2.",
    ]

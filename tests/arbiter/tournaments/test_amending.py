import pytest

from arbiter.archives.departures import leave_chronicle
from arbiter.duels.models import Duel
from arbiter.duels.services.ruling import make_ruling
from arbiter.panel.dashboard import needs_of
from arbiter.tournaments.selectors.previews import preview_result
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.amending import reinstate, remove_entrant, set_result, withdraw
from arbiter.tournaments.services.entering import admit
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.locking import StalePreview
from arbiter.visitors import Visitor
from rules.core.refusals import Refused
from rules.core.rulings import Declare
from tests.arbiter.tournaments.holding import (
    bout_named,
    characters,
    entry,
    hold,
    play_to_the_end,
    player_of,
    ranking,
    running,
    win,
)


@pytest.fixture
def correct(storyteller):
    def correct(tournament, name, winner, **more):
        bout, winner = bout_named(tournament, name), entry(tournament, winner)
        set_result(bout=bout, winner=winner, reason="Misread.", by=storyteller, **more)

    return correct


def test_a_preview_warns_about_duels_played_and_under_way_and_changes_nothing(chronicle):
    tournament = hold(chronicle, 8)
    win(tournament, "Mage1", "Mage4", "Mage2", "Mage3", "Mage1", "Mage2")
    bout = bout_named(tournament, "Mage1 vs Mage8")

    preview = preview_result(progress_of(tournament), bout=bout, winner=bout.away_id)

    assert [str(each) for each in preview.set_aside] == ["Mage1 vs Mage4"]
    assert [str(each) for each in preview.stopped] == ["Mage1 vs Mage2"] == running(tournament)
    assert "Semi-finals: Mage8 meets Mage4." in preview.lines


def test_a_correction_carries_forward_and_stands_in_the_logs(chronicle, correct):
    tournament = hold(chronicle, 4)
    win(tournament, "Mage1", "Mage2")

    correct(tournament, "Mage1 vs Mage4", "Mage4")

    assert running(tournament) == ["Mage4 vs Mage2"]
    assert bout_named(tournament, "Mage1 vs Mage2").duel.status == Duel.Status.CALLED_OFF
    assert bout_named(tournament, "Mage1 vs Mage4").duel.outcome["winners"] == ["Mage4"]
    assert chronicle.audit_entries.first().text.endswith("Gave Mage1 vs Mage4 to Mage4. Misread.")


def test_taking_back_a_correction_restores_the_duels_that_it_set_aside(chronicle, correct):
    tournament = hold(chronicle, 4)
    play_to_the_end(tournament)
    correct(tournament, "Mage1 vs Mage4", "Mage4")
    assert not tournament.entries.exclude(place=None)

    correct(tournament, "Mage1 vs Mage4", "Mage1")

    assert (running(tournament), ranking(tournament)[0]) == ([], "Mage1")


def test_a_stale_preview_cannot_be_confirmed(chronicle, correct):
    tournament = hold(chronicle, 4)
    win(tournament, "Mage1")
    seen = tournament.revision
    win(tournament, "Mage2")

    with pytest.raises(StalePreview):
        correct(tournament, "Mage1 vs Mage4", "Mage4", seen=seen)


def overrule(tournament, name, winner):
    make_ruling(duel=bout_named(tournament, name).duel, ruling=Declare((winner,), reason="Foul."))
    advance_tournament(tournament_id=tournament.pk)


def test_a_ruling_in_a_duel_carries_forward_by_itself_if_it_undoes_nothing(chronicle):
    tournament = hold(chronicle, 4)
    win(tournament, "Mage1")

    overrule(tournament, "Mage1 vs Mage4", "Mage4")
    win(tournament, "Mage2")

    assert running(tournament) == ["Mage4 vs Mage2"]


def test_a_ruling_that_would_undo_later_duels_waits_for_the_storyteller(
    chronicle, storyteller, correct
):
    tournament = hold(chronicle, 4)
    win(tournament, "Mage1", "Mage2")

    overrule(tournament, "Mage1 vs Mage4", "Mage4")

    ((_, (need,)),) = needs_of(Visitor(storyteller))
    assert need.text.endswith("Mage1 vs Mage4")
    assert running(tournament) == ["Mage1 vs Mage2"]
    correct(tournament, "Mage1 vs Mage4", "Mage4")
    assert running(tournament) == ["Mage4 vs Mage2"]
    assert not needs_of(Visitor(storyteller))


def test_a_withdrawal_is_a_walkover_until_it_is_taken_back(chronicle, storyteller):
    tournament = hold(chronicle, 3)

    withdraw(tournament=tournament, player=player_of(tournament, "Mage2"))
    assert running(tournament) == ["Mage1 vs Mage3"]

    reinstate(entry=entry(tournament, "Mage2"), by=storyteller)
    assert running(tournament) == ["Mage2 vs Mage3"]


def test_leaving_the_chronicle_is_a_withdrawal(
    chronicle, storyteller, django_capture_on_commit_callbacks
):
    tournament = hold(chronicle, 3)

    with django_capture_on_commit_callbacks(execute=True):
        leave_chronicle(membership=player_of(tournament, "Mage1").memberships.get())
    win(tournament, "Mage3")

    assert ranking(tournament) == ["Mage3", "Mage1", "Mage2"]


def test_a_champion_can_be_disqualified_but_cannot_withdraw(chronicle, storyteller):
    tournament = hold(chronicle, 2)
    win(tournament, "Mage1")

    with pytest.raises(Refused):
        withdraw(tournament=tournament, player=player_of(tournament, "Mage1"))
    remove_entrant(entry=entry(tournament, "Mage1"), disqualify=True, reason="Hex.", by=storyteller)

    assert ranking(tournament) == ["Mage2", "Mage1"]


def test_a_latecomer_joins_once_admitted(chronicle, storyteller):
    tournament = hold(chronicle, 3)
    (late,) = add_entrants(tournament=tournament, by=storyteller, sheets=characters(chronicle, 1))
    assert running(tournament) == ["Mage2 vs Mage3"]

    admit(entry=late, by=storyteller)

    assert running(tournament) == ["Mage2 vs Mage3", "Mage1 vs Mage4"]

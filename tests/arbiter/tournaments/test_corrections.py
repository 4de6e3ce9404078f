"""After a correction or an undo, the bracket, the ladder, the pages and the notices agree."""

import pytest
from django.urls import reverse

from arbiter.duels.services.ruling import make_ruling
from arbiter.panel.dashboard import needs_of
from arbiter.tournaments import tasks
from arbiter.tournaments.models import Bout
from arbiter.tournaments.selectors import previews
from arbiter.tournaments.selectors.ladders import ladder_of
from arbiter.tournaments.selectors.progress import progress_of
from arbiter.tournaments.services.advancing import advance_tournament
from arbiter.tournaments.services.amending import reinstate, set_result, withdraw
from arbiter.visitors import Visitor
from rules.core.rulings import Declare, Undo
from tests.arbiter.tournaments.holding import (
    bout_named,
    entry,
    hold,
    news,
    play_to_the_end,
    player_of,
    ranking,
    running,
    win,
)
from tests.cast import client_of, play

SEMI_FINAL, FINAL = "Mage1 vs Mage4", "Mage1 vs Mage2"


def wins(chronicle):
    ladder = ladder_of(chronicle=chronicle, system="toy")
    return {rung.sheet.name: rung.record.won for rung in ladder if rung.record.won}


def correct(tournament, name, winner, by):
    bout, winner = bout_named(tournament, name), entry(tournament, winner)
    set_result(bout=bout, winner=winner, reason="Misread.", by=by)


def rule(tournament, name, ruling):
    make_ruling(duel=bout_named(tournament, name).duel, ruling=ruling)
    advance_tournament(tournament_id=tournament.pk)
    tournament.refresh_from_db()


def fight_out(tournament, name):
    duel, (winner, _, loser) = bout_named(tournament, name).duel, name.split()
    while not duel.outcome:
        play(duel, **{winner: "strike", loser: "rest"})
    advance_tournament(tournament_id=tournament.pk)
    tournament.refresh_from_db()


def desk(tournament, user):
    return client_of(user).get(reverse("admin:tournaments_tournament_desk", args=[tournament.pk]))


def test_a_duel_that_is_set_aside_counts_nowhere_and_says_so(chronicle, storyteller, client):
    tournament = hold(chronicle, 4)
    play_to_the_end(tournament)
    final = bout_named(tournament, FINAL)
    assert tournament.get_absolute_url() in client.get(final.get_absolute_url()).text

    correct(tournament, SEMI_FINAL, "Mage4", storyteller)

    assert wins(chronicle) == {"Mage4": 1, "Mage2": 1}
    assert "no longer counts" in client.get(final.get_absolute_url()).text
    assert news(player_of(tournament, "Mage4")) == [
        "Mage4 is back in. Gave Mage1 vs Mage4 to Mage4. Misread."
    ]
    assert news(player_of(tournament, "Mage1")) == [
        "Mage1 is knocked out by Mage4 (Semi-finals).",
        "Mage1 vs Mage2 no longer counts, since a correction has changed the draw.",
    ]

    semi_final = bout_named(tournament, SEMI_FINAL)
    tournament.refresh_from_db()
    preview = previews.preview_result(
        progress_of(tournament), bout=semi_final, winner=semi_final.home_id
    )
    assert (preview.lines[0], preview.restored) == ("Mage1 is the champion.", [final])
    correct(tournament, SEMI_FINAL, "Mage1", storyteller)

    assert wins(chronicle) == {"Mage1": 2, "Mage2": 1}
    assert "no longer counts" not in client.get(final.get_absolute_url()).text
    assert news(player_of(tournament, "Mage4")) == [
        "Mage4 is knocked out by Mage1 (Semi-finals).",
        "Mage1 is the champion. Mage4 takes place 4.",
    ]


def test_the_sweep_marks_the_duels_that_were_set_aside_before_an_upgrade(chronicle, storyteller):
    tournament = hold(chronicle, 4)
    play_to_the_end(tournament)
    correct(tournament, SEMI_FINAL, "Mage4", storyteller)
    Bout.objects.update(heard=0, is_set_aside=False)

    tasks.sweep()

    assert wins(chronicle) == {"Mage4": 1, "Mage2": 1}


def test_a_return_takes_back_the_loss_by_withdrawal(chronicle, storyteller):
    tournament = hold(chronicle, 2)
    play(tournament.bouts.get().duel, Mage1="rest", Mage2="rest")
    withdraw(tournament=tournament, player=player_of(tournament, "Mage1"))
    assert wins(chronicle) == {"Mage2": 1}

    reinstate(entry=entry(tournament, "Mage1"), by=storyteller)

    assert wins(chronicle) == {}
    assert "Mage1 is reinstated." in news(player_of(tournament, "Mage1"))


def test_an_undone_final_takes_the_crown_back(chronicle):
    tournament = hold(chronicle, 2)
    fight_out(tournament, FINAL)

    rule(tournament, FINAL, Undo(reason="Misread."))

    assert (running(tournament), ranking(tournament)) == ([FINAL], [])
    assert news(player_of(tournament, "Mage2")) == []


@pytest.fixture
def undone(chronicle, storyteller):
    """A semi-final runs again, and the final has been fought meanwhile."""
    tournament = hold(chronicle, 4)
    fight_out(tournament, SEMI_FINAL)
    win(tournament, "Mage2")
    rule(tournament, SEMI_FINAL, Undo(reason="Misread."))
    win(tournament, "Mage1")
    return tournament


def test_an_undone_semi_final_shows_and_nobody_is_crowned(undone, storyteller, client):
    ((_, (need,)),) = needs_of(Visitor(storyteller))

    assert ranking(undone) == []
    assert not undone.entries.exclude(place=None)
    assert "was undone" in need.detail
    assert "was undone" in desk(undone, storyteller).text
    assert "its end was undone" in client.get(undone.get_absolute_url()).text
    assert len(news(storyteller)) == 1
    assert news(player_of(undone, "Mage4")) == []


def test_the_doubt_ends_by_itself_if_the_duel_ends_as_before(undone, storyteller):
    rule(undone, SEMI_FINAL, Declare(("Mage1",), reason="As before."))

    assert ranking(undone)[0] == "Mage1"
    assert news(storyteller) == []


def test_the_storyteller_can_let_it_be_fought_on(undone, storyteller, chronicle):
    bout, panel = bout_named(undone, SEMI_FINAL), client_of(storyteller)
    address = reverse("admin:tournaments_bout_result", args=[bout.pk], query={"winner": "open"})
    preview = panel.get(address).context["preview"]
    assert [str(each) for each in preview.set_aside] == [FINAL]

    panel.post(address, {"seen": preview.revision})

    assert (running(undone), wins(chronicle)) == ([SEMI_FINAL], {"Mage2": 1})
    win(undone, "Mage4")
    assert running(undone) == ["Mage4 vs Mage2"]


def test_a_preview_names_a_changed_score(chronicle):
    tournament = hold(chronicle, 2, best_of=3)
    win(tournament, "Mage1")
    bout = tournament.bouts.first()

    preview = previews.preview_result(progress_of(tournament), bout=bout, winner=bout.away_id)

    assert preview.lines == ["Final: the match between Mage1 and Mage2 stands at 0–1."]


def test_a_preview_names_a_swiss_bye(chronicle):
    tournament = hold(chronicle, 3, format="swiss")
    bout = tournament.bouts.get()

    preview = previews.preview_result(progress_of(tournament), bout=bout, winner=bout.home_id)

    assert "Round 2: Mage2 has a bye." in preview.lines


def test_a_storyteller_is_not_offered_their_own_duel(chronicle, storyteller):
    tournament = hold(chronicle, 4)
    player = player_of(tournament, "Mage1")
    player.memberships.update(role="owner")

    page = desk(tournament, player).text

    offered = [
        str(bout)
        for bout in tournament.bouts.all()
        if reverse("admin:tournaments_bout_result", args=[bout.pk]) in page
    ]
    assert offered == ["Mage2 vs Mage3"]


def test_the_benchs_preview_says_what_an_undo_does_to_the_draw(chronicle, storyteller):
    tournament = hold(chronicle, 4)

    def previewed(name):
        address = reverse("bench:rule", args=[bout_named(tournament, name).duel_id, "undo"])
        return " ".join(
            client_of(storyteller).post(address, {"reason": "Oops."}).context["consequences"]
        )

    fight_out(tournament, SEMI_FINAL)
    win(tournament, "Mage2")
    fight_out(tournament, FINAL)

    assert "no champion yet" in previewed(FINAL)
    assert f"Later duels rest on this result: {FINAL}." in previewed(SEMI_FINAL)

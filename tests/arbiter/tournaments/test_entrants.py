"""What an entrant is called, is told, and is shown as."""

import pytest
from django.urls import reverse

from arbiter.tournaments.roster import read_roster
from arbiter.tournaments.services.amending import withdraw
from arbiter.tournaments.services.entering import decline, sign_up
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.starting import call_off_tournament, start_tournament
from rules.core.refusals import Refused
from tests.arbiter.tournaments.holding import (
    announce,
    entry,
    hold,
    news,
    play_to_the_end,
    player_of,
    win,
)
from tests.cast import client_of, sheet_of


def test_the_right_character_is_entered_after_a_declined_one(chronicle, storyteller, ada):
    tournament = announce(chronicle)
    wrong = sign_up(tournament=tournament, player=ada, sheet=sheet_of(ada, chronicle, name="Wrong"))
    decline(entry=wrong, by=storyteller, reason="Not that one.")
    assert news(ada) == ["Your entry is declined. Not that one."]
    assert "Enter this tournament" in client_of(ada).get(tournament.get_absolute_url()).text

    add_entrants(tournament=tournament, by=storyteller, sheets=[sheet_of(ada, chronicle)])

    assert [(each.name, each.status) for each in tournament.entries.all()] == [("Ada", "entered")]
    assert news(ada) == []


def test_a_declined_character_does_not_walk_back_in(chronicle, storyteller, ada):
    tournament, sheet = announce(chronicle), sheet_of(ada, chronicle)
    decline(entry=sign_up(tournament=tournament, player=ada, sheet=sheet), by=storyteller)

    assert sign_up(tournament=tournament, player=ada, sheet=sheet).is_pending


def test_namesakes_keep_one_name_each_even_after_a_rename(chronicle, ada, bram):
    tournament = announce(chronicle, best_of=5)
    sheets = [sheet_of(each, chronicle, name="Raven") for each in (ada, bram)]
    add_entrants(tournament=tournament, by=None, sheets=sheets)
    start_tournament(tournament=tournament, by=None)

    win(tournament, "Raven 2")
    ada.sheets.update(name="Raven 2")
    win(tournament, "Raven")

    seats = {(s.player, s.name) for bout in tournament.bouts.all() for s in bout.duel.seats.all()}
    assert seats == {(ada, "Raven"), (bram, "Raven 2")}


def test_a_team_takes_turns_from_one_match_to_the_next(chronicle):
    tournament = hold(chronicle, 4, team_size=2)

    win(tournament, "Team1", "Team2")

    assert tournament.bouts.last().duel.title == "Mage2 vs Mage4"


def test_in_a_double_elimination_only_the_second_loss_is_a_knockout(chronicle):
    tournament = hold(chronicle, 4, format="double_elimination")
    win(tournament, "Mage1", "Mage2")
    assert news(player_of(tournament, "Mage4")) == []

    win(tournament, "Mage3", "Mage1")

    assert news(player_of(tournament, "Mage4")) == [
        "Mage4 is knocked out by Mage3 (Losers' round 1)."
    ]


def test_a_group_shows_who_goes_on_and_tells_who_does_not(chronicle, client):
    tournament = hold(chronicle, 3, format="groups")

    play_to_the_end(tournament)

    assert client.get(tournament.get_absolute_url()).text.count("Goes on") == 2
    assert news(player_of(tournament, "Mage3"))[0] == "Mage3 is knocked out, in place 3 of Group A."


@pytest.mark.parametrize(("version", "figure"), [(1, 0), (2, 3)])
def test_a_swiss_shows_its_rounds_and_its_tie_breaks(chronicle, client, version, figure):
    tournament = hold(chronicle, 3, format="swiss")
    assert tournament.scoring_version == 2
    tournament.scoring_version = version
    tournament.save()

    page = client.get(tournament.get_absolute_url()).text

    assert "Swiss. 2 rounds" in page
    assert f"Opponents&#x27; points&nbsp;{figure} " in page
    assert news(player_of(tournament, "Mage3")) == ["Mage3 has a bye (Round 1)."]


def test_a_withdrawn_entrant_keeps_their_place(chronicle, client):
    tournament = hold(chronicle, 2)
    player = player_of(tournament, "Mage2")

    withdraw(tournament=tournament, player=player)

    page = client.get(player.sheets.get().get_absolute_url()).text
    assert '2nd <span class="badge bad">Withdrawn' in page


def test_a_called_off_tournament_stays_listed_and_says_why(chronicle, storyteller, client):
    tournament = hold(chronicle, 3)

    call_off_tournament(tournament=tournament, by=storyteller, reason="Exams.")

    assert tournament.get_absolute_url() in client.get(chronicle.get_absolute_url()).text
    assert news(player_of(tournament, "Mage1")) == ["It is called off. Exams."]


def test_seeds_are_not_offered_after_the_start(chronicle, storyteller):
    tournament, panel = hold(chronicle, 2, start=False), client_of(storyteller)
    listing = reverse("admin:tournaments_entry_changelist")
    one = reverse("admin:tournaments_entry_change", args=[entry(tournament, "Mage1").pk])
    assert 'name="form-0-hand_seed"' in panel.get(listing).text

    start_tournament(tournament=tournament, by=None)

    page = panel.get(listing).text
    assert 'name="form-0-hand_seed"' not in page
    assert reverse("admin:tournaments_tournament_desk", args=[tournament.pk]) in page
    assert 'name="hand_seed"' not in panel.get(one).text


@pytest.mark.parametrize(
    "text",
    [
        "1 - Aster\n2 – Briar",
        "#1 Aster\n2: Briar",
        "Aster (ada)\nBriar (@Bram)",
        "Aster - ada\nBriar, played by bram",
        "[b]Aster[/b]\n[color=red][i]Briar[/i][/color]",
        "**Aster**\n* *Briar*",
        "The Spring Trials\nAster\nBriar",
        "[b]The Spring Trials[/b]\n-----\nSigned up so far\n[b]1.[/b] Aster (ada)\n2. Briar",
        "Aster, Briar",
        "1. Aster\n2. Briar\nTotal: 2 entrants",
        "Seed,Character,Player\n1,Aster,ada\n2,Briar,bram\nTotal,,2",
    ],
)
def test_a_list_is_read_as_a_thread_has_it(chronicle, ada, bram, text):
    tournament = announce(chronicle)
    sheet_of(ada, chronicle, name="Aster")
    sheet_of(bram, chronicle, name="Briar")

    entries = add_entrants(tournament=tournament, by=None, rows=read_roster(text))

    assert [each.name for each in entries] == ["Aster", "Briar"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("Astor\nAster", "Did you mean “Aster”"), ("Aster (bram)", "bram has no character")],
)
def test_a_slip_is_not_passed_over(chronicle, ada, text, complaint):
    sheet_of(ada, chronicle, name="Aster")

    with pytest.raises(Refused, match=complaint):
        add_entrants(tournament=announce(chronicle), by=None, rows=read_roster(text))

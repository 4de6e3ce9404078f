"""A chronicle's NPCs fill out a draw, and a storyteller plays them."""

import pytest
from django.utils import timezone

from arbiter.chronicles.models import Role
from arbiter.sheets.npcs import make_npc
from arbiter.tournaments.admin.forms import EntrantsForm
from arbiter.tournaments.roster import read_roster
from arbiter.tournaments.services.amending import remove_entrant
from arbiter.tournaments.services.entering import check_in, decline
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.starting import start_tournament
from rules.core.refusals import Refused
from tests.arbiter.tournaments.holding import announce, entry, ranking, running, win
from tests.cast import client_of, member, sheet_of


@pytest.fixture
def entered(chronicle, storyteller):
    for name in ("Troll", "Ogre", "Imp"):
        make_npc(sheet=sheet_of(storyteller, chronicle, name=name), by=storyteller)

    def entered(*names, **terms):
        tournament = announce(chronicle, **terms)
        listed = "\n".join(f"{seed}. {name}" for seed, name in enumerate(names, 1))
        add_entrants(tournament=tournament, by=storyteller, rows=read_roster(listed))
        return tournament

    return entered


def holders(tournament):
    seats = (seat for bout in tournament.bouts.all() for seat in bout.duel.seats.all())
    return {seat.name: (seat.player, seat.is_npc) for seat in seats}


def test_npcs_need_no_check_in_and_are_played_to_the_end(entered, chronicle, storyteller, ada):
    sheet_of(ada, chronicle, name="Aster")
    tournament = entered("Aster", "Troll", "Ogre", "Imp", check_in_at=timezone.now())
    check_in(tournament=tournament, player=ada)

    start_tournament(tournament=tournament, by=None)

    npcs = dict.fromkeys(("Troll", "Ogre", "Imp"), (storyteller, True))
    assert holders(tournament) == {"Aster": (ada, False), **npcs}
    assert [bout.duel.is_rated for bout in tournament.bouts.all()] == [True, False]
    win(tournament, "Aster", "Ogre", "Ogre")
    assert ranking(tournament)[:2] == ["Ogre", "Aster"]
    assert "Ogre" in client_of(None).get(tournament.get_absolute_url()).text


def test_a_storyteller_who_is_not_in_the_duel_is_preferred(entered, chronicle, storyteller):
    sheet_of(storyteller, chronicle, name="Aster")
    deputy = member(chronicle, "deputy", Role.STORYTELLER)

    tournament = start_tournament(tournament=entered("Aster", "Troll"), by=None)

    assert holders(tournament) == {"Aster": (storyteller, False), "Troll": (deputy, True)}


def test_they_may_withdraw_their_npc_but_not_its_opponent(entered, chronicle, storyteller, ada):
    sheet_of(ada, chronicle, name="Aster")
    tournament = start_tournament(tournament=entered("Aster", "Troll"), by=None)
    how = {"disqualify": False, "reason": "Gone.", "by": storyteller}

    with pytest.raises(Refused, match="You are fighting Aster"):
        remove_entrant(entry=entry(tournament, "Aster"), **how)
    remove_entrant(entry=entry(tournament, "Troll"), **how)

    assert (running(tournament), ranking(tournament)) == ([], ["Aster", "Troll"])


def test_an_npc_is_offered_and_entered_once(entered, storyteller):
    tournament = entered("Troll", "Ogre")
    decline(entry=entry(tournament, "Ogre"), by=storyteller)

    offered = [label for _, label in EntrantsForm(tournament).fields["sheets"].choices]
    add_entrants(tournament=tournament, by=storyteller, rows=read_roster("Ogre"))

    assert sorted(offered) == ["Imp (NPC)", "Ogre (NPC)"]
    assert entry(tournament, "Ogre").is_entered
    with pytest.raises(Refused, match="in this tournament already"):
        add_entrants(tournament=tournament, by=storyteller, rows=read_roster("Troll"))

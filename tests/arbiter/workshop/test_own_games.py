"""A chronicle's own game is a full game."""

import re
from random import Random

import pytest
from django.utils.html import escape

from arbiter.chronicles.models import Chronicle
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.challenges import accept_challenge, issue_challenge
from arbiter.duels.services.ruling import concede
from arbiter.sheets.services import create_sheet
from arbiter.tournaments.services.importing import add_entrants
from arbiter.tournaments.services.starting import start_tournament
from arbiter.workshop.games.services import define_game
from rules.core.refusals import Refused
from rules.core.verification import verify
from tests.arbiter.archives.moving import exported, imported
from tests.arbiter.tournaments.holding import announce, ranking, win
from tests.arbiter.workshop.designing import define
from tests.cast import client_of, duel_between, play, sheet_of


@pytest.fixture
def game(chronicle, storyteller):
    return define(chronicle, storyteller, "The Lists", name="Tilting")


def fight(duel):
    random = Random(0)
    while duel.is_asking:
        state, game = shown_position(duel).state, duel.game
        views = {name: game.view(state, name) for name in game.asked(state)}
        play(duel, **{name: game.coach.random_order(view, random) for name, view in views.items()})
    return duel


def test_a_duel_keeps_its_game_as_it_began_and_shows_it_to_any_watcher(
    game, storyteller, ada, bram
):
    duel = duel_between(game.chronicle, ada, bram, system=game.system, visibility="public")
    Chronicle.objects.update(is_public=False)

    define_game(
        game=game,
        content=define(game.chronicle, storyteller).approved | {"name": "New"},
        by=storyteller,
    )

    rules = client_of(None).get(duel.rules_url).text
    assert ("Tilting" in rules, "Broken lance" in rules, "Academy" in rules) == (True, True, False)
    assert (
        client_of(None).get(f"/rules/{game.system}/?chronicle={game.chronicle_id}").status_code
        == 404
    )
    assert verify(script_of(fight(duel))).dice > 0


def test_its_posts_cards_and_replay_are_those_of_any_game(game, ada, bram):
    duel, client = (
        fight(duel_between(game.chronicle, ada, bram, system=game.system)),
        client_of(ada),
    )
    page = duel.get_absolute_url()

    assert "Tilting" in client.get(page).text
    assert "Ada's Aim" in client.get(f"/api/v1/duels/{duel.pk}/steps/1/post/").text
    assert client.get(f"{page}card.png")["Content-Type"] == "image/png"
    assert "Lances" in client.get(f"{page}replay/", follow=True).text


@pytest.mark.parametrize("page", ["challenge", "sheets/new"])
def test_its_tab_is_marked_when_it_is_the_game_chosen(game, ada, page):
    address = f"/chronicles/{game.chronicle_id}/{page}/?system={game.system}"

    assert re.search(r'aria-current="\w+">Tilting<', client_of(ada).get(address).text)


def test_a_round_is_summed_up_in_the_storytellers_own_lines(chronicle, storyteller, ada, bram):
    game = define(chronicle, storyteller, "Three Stances")
    duel = duel_between(chronicle, ada, bram, system=game.system)
    stance = {"picks": {"stance": game.approved["picks"][0]["moves"][0]["name"]}}

    play(duel, Ada=stance, Bram=stance)

    page = client_of(ada).get(duel.get_absolute_url()).text
    lines = [e["text"] for e in duel.steps.get(number=1).events if e["kind"] == "outcome"]
    assert len(lines) == 2
    assert f'class="gist">{escape(" ".join(lines))}' in page


def test_a_challenge_outlives_a_change_to_its_games_terms(game, storyteller, ada, bram):
    chronicle = game.chronicle
    own, other = (sheet_of(each, chronicle, game.system) for each in (ada, bram))
    terms = {"system": game.system, "options": {"passes": "Seven"}}
    duel = issue_challenge(
        chronicle=chronicle, challenger=ada, sheet=own, opponents=[bram], **terms
    )
    changed = {
        "terms": [game.approved["terms"][0] | {"name": "Runs"}],
        "endings": [{"kind": "rounds", "amount": "Runs"}],
    }

    define_game(game=game, content=game.approved | changed, by=storyteller)

    assert accept_challenge(duel=duel, player=bram, sheet=other).setup["options"] == {
        "runs": "Seven"
    }


def test_each_game_has_its_own_sheets_and_ladder(game, storyteller, ada, bram):
    chronicle = game.chronicle
    other = define(chronicle, storyteller, "Three Hits")
    for system, loser in ((game.system, "Ada"), (other.system, "Bram")):
        concede(seat=duel_between(chronicle, ada, bram, system=system).seats.get(name=loser))

    ladders = client_of(ada).get(f"/chronicles/{chronicle.pk}/ladder/").context["ladders"]

    leaders = {each.name: rungs[0].sheet.name for each, rungs in ladders}
    assert leaders == {"Tilting": "Bram", "Three Hits": "Ada"}
    with pytest.raises(Refused, match="Say which game"):
        create_sheet(chronicle=chronicle, owner=ada, system="house", name="Vague", data={})


def test_no_other_chronicle_can_play_it(game, stranger):
    elsewhere = stranger.memberships.get().chronicle
    form = {"chronicle": elsewhere.pk, "name": "Cup", "system": game.system}

    page = client_of(stranger).post("/panel/tournaments/tournament/add/", form)

    assert "system" in page.context["adminform"].form.errors
    with pytest.raises(Refused, match="not played in this chronicle"):
        create_sheet(chronicle=elsewhere, owner=stranger, system=game.system, name="X", data={})


def test_a_tournament_is_held_in_it_and_all_moves_with_the_chronicle(
    game, storyteller, ada, bram, stranger
):
    chronicle = game.chronicle
    assert "Tilting" in client_of(storyteller).get("/panel/tournaments/tournament/add/").text
    Chronicle.objects.filter(pk=chronicle.pk).update(
        default_options={game.system: {"passes": "Three"}}
    )
    chronicle.refresh_from_db()
    tournament = announce(chronicle, system=game.system)
    sheets = [sheet_of(each, chronicle, game.system) for each in (ada, bram)]
    add_entrants(tournament=tournament, by=None, sheets=sheets)
    start_tournament(tournament=tournament, by=None)
    win(tournament, "Bram")
    assert ranking(tournament) == ["Bram", "Ada"]

    result = imported(exported(chronicle, storyteller), stranger)

    arrived = result.chronicle
    assert result.remarks == []
    assert arrived.default_options == chronicle.default_options
    held = (arrived.sheets.first(), arrived.duels.get(), arrived.tournaments.get())
    assert [each.game.name for each in held] == ["Tilting"] * 3

"""The ballot and the verdict: as pages, as a post, as a card and in the API."""

import pytest
from django.urls import reverse

from arbiter.forums.selectors import card_of_step, find_report
from arbiter.tournaments.selectors.ladders import ladder_of
from tests.arbiter.duels.judged import RUBRIC, judge, scores, written_duel
from tests.cast import api_of, client_of, member

FILLED = {
    "score_0_0": 8,
    "score_0_1": 6,
    "score_1_0": 1,
    "score_1_1": 4,
    "comment": "A *fine* bout.",
}


@pytest.fixture
def duel(chronicle, storyteller, ada, bram):
    return written_duel(chronicle, ada, bram, **RUBRIC)


@pytest.fixture
def decided(duel, storyteller):
    judge(duel, storyteller, scores=scores((8, 1), (6, 4)), comment="A *fine* bout.")
    return duel


def address(name, duel, *more):
    return reverse(name, args=[duel.address, *more])


def test_a_judge_fills_in_the_rubric_and_sees_the_scorecard(duel, storyteller):
    sent = FILLED | {"step": duel.shown}

    page = client_of(storyteller).post(address("duels:ballot", duel), sent, follow=True).text

    assert "Judge sage gives Ada 17 and Bram 16, out of 25." in page
    assert "A <em>fine</em> bout." in page


def test_a_score_that_is_too_high_loses_nothing_that_was_typed(duel, storyteller):
    sent = FILLED | {"step": duel.shown, "score_1_1": 6}

    page = client_of(storyteller).post(address("duels:ballot", duel), sent).text

    assert "less than or equal to 5" in page
    assert "A *fine* bout." in page
    assert not storyteller.ballots.exists()


def test_a_ballot_that_comes_too_late_gives_its_comments_back(decided, spectator):
    answer = client_of(spectator).post(address("duels:ballot", decided), {"comment": "My essay."})

    assert (answer.status_code, "My essay." in answer.text) == (409, True)


def test_a_named_judge_may_read_a_private_duel(chronicle, storyteller, ada, bram, spectator):
    duel = written_duel(chronicle, ada, bram, visibility="private", judges=["wren"])

    assert "She lunges." in client_of(spectator).get(duel.get_absolute_url()).text
    assert client_of(member(chronicle, "cy")).get(duel.get_absolute_url()).status_code == 404


def test_a_storyteller_closes_a_vote_early(chronicle, storyteller, ada, bram, spectator):
    duel = written_duel(chronicle, ada, bram, judging="vote")
    client_of(spectator).post(address("duels:ballot", duel), {"step": duel.shown, "winner": 1})

    answer = client_of(storyteller).post(address("duels:count", duel), {"step": 1}, follow=True)

    assert "Victory to Bram" in answer.text


def test_the_verdict_has_a_post_and_a_card_and_counts_on_the_ladder(decided, chronicle, client):
    post = client.get(address("forums:step_post", decided, decided.shown)).text
    card = card_of_step(decided, find_report(decided, decided.shown))

    assert "Ada: Story 8 × 2 + Tactics 1 = 17" in post
    assert "bout." in post
    assert card.alt == "The verdict. Ada: Points 17/25. Bram: Points 16/25. Victory to Ada."
    ladder = ladder_of(chronicle=chronicle, system="freeform")
    assert [(rung.sheet.name, rung.record.won) for rung in ladder] == [("Ada", 1), ("Bram", 0)]


def test_a_storyteller_can_hide_a_judges_comment(decided, storyteller, client):
    hide = {"step": decided.shown, "seat": "Judge sage", "hide": ""}
    pages = [address(name, decided) for name in ("duels:duel", "duels:verdict", "api:verdict")]
    assert all("bout." in client.get(page).text for page in pages)

    client_of(storyteller).post(f"/panel/duels/duel/{decided.pk}/change/", hide)

    assert not any("bout." in client.get(page).text for page in pages)


def test_a_program_judges_through_the_api(duel, storyteller):
    api = api_of(storyteller)
    hearing = api.get(address("api:verdict", duel)).json()["hearing"]
    assert (hearing["judges"], hearing["rubric"][0]["weight"]) == (["sage"], 2)
    ballot = {"step": hearing["step"], "scores": scores((8, 1), (6, 4))}

    refused = api.put(address("api:ballot", duel), ballot | {"scores": {}}, format="json")
    api.put(address("api:ballot", duel), ballot, format="json")

    assert "Ada needs a score from 0 to 10 for Story." in refused.text
    assert api.get(address("api:ballot", duel)).json() == ballot
    (count,) = api.get(address("api:verdict", duel)).json()["counts"]
    assert count["ballots"][0]["totals"] == {"Ada": 17, "Bram": 16}

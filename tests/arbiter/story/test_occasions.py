"""Writing that comes with another act: a challenge, a concession or a storyteller's answer."""

import pytest
from django.urls import reverse

from arbiter.duels.models import Duel
from arbiter.duels.selectors.scripts import script_of
from arbiter.duels.services.disputes import raise_dispute
from arbiter.story.selectors.story import opening_of
from rules.core.script import write_script
from tests.arbiter.story.writing import fresh, story, talk
from tests.cast import api_of, client_of, play, sheet_of


def test_a_challenge_sets_its_scene_and_chooses_about_spectators(chronicle, ada, bram):
    sent = {"sheet": sheet_of(ada, chronicle).pk, "opponents": [bram.pk], "visibility": "public"}
    sent |= {"scene": "A *ruined* tower.", "spectators_may_talk": "on"}

    answer = client_of(ada).post(f"/chronicles/{chronicle.pk}/challenge/?system=toy", sent)

    assert "A <em>ruined</em> tower." in client_of(bram).get(answer.url).text
    assert Duel.objects.get().spectators_may_talk


def test_a_challenge_through_the_api_sets_its_scene(chronicle, ada):
    sent = {"system": "toy", "sheet": sheet_of(ada, chronicle).pk, "scene": "A ruined tower."}

    api_of(ada).post(f"/api/v1/chronicles/{chronicle.pk}/challenges/", sent, "json")

    assert [(each.kind, each.text) for each in opening_of(Duel.objects.get())] == [
        ("scene", "A ruined tower.")
    ]


def test_the_choice_about_spectators_outlasts_a_program_that_knows_nothing_of_it(duel, storyteller):
    chosen = {"visibility": "public", "spectators_may_talk": "on"}
    client_of(storyteller).post(f"/duels/{duel.pk}/visibility/", chosen)

    path = f"/api/v1/duels/{duel.pk}/visibility/"
    api_of(storyteller).put(path, {"visibility": "unlisted"}, "json")

    assert fresh(duel).spectators_may_talk


def test_a_concession_has_its_own_words_once_and_outside_the_proof(duel, bram):
    for _ in range(2):
        client_of(bram).post(f"/duels/{duel.pk}/concede/", {"text": "He lowers his staff."})

    assert story(duel) == ["He lowers his staff."]
    assert duel.narrations.get().kind == "concession"
    assert "staff" not in str(write_script(script_of(fresh(duel))))


@pytest.mark.parametrize("sent", [None, {"text": "He lowers his staff."}])
def test_a_concession_through_the_api_may_have_words(duel, bram, sent):
    answer = api_of(bram).post(f"/api/v1/duels/{duel.pk}/concede/", sent, sent and "json")

    assert answer.json()["duel"]["status"] == "over"
    assert story(duel) == ([sent["text"]] if sent else [])


def test_a_refused_concession_keeps_its_words_in_the_form(duel, bram):
    play(duel, Ada={"move": "rest", "whisper": "ask"}, Bram="rest")

    answer = client_of(bram).post(f"/duels/{duel.pk}/concede/", {"text": "He lowers his staff."})

    assert answer.context["form"].non_field_errors()
    assert "He lowers his staff." in answer.text
    assert story(duel) == []


@pytest.mark.parametrize("repeats", [1, 2])
def test_a_dispute_is_answered_in_private(played, ada, bram, storyteller, repeats):
    dispute = raise_dispute(seat=played.seats.get(name="Ada"), step=1, text="Why?")
    before = fresh(played).latest
    sent = {f"{dispute.pk}-answer": "Your ward hid it.", f"{dispute.pk}-is_private": "on"}

    for _ in range(repeats):
        client_of(storyteller).post(reverse("bench:settle", args=[played.pk, dispute.pk]), sent)

    dispute.refresh_from_db()
    assert dispute.settled_by == storyteller
    assert (talk(played, ada), talk(played, bram)) == (["Your ward hid it."], [])
    assert fresh(played).latest == before
    seen_by_bram = client_of(bram).get(played.get_absolute_url()).text
    assert "has answered Ada" in seen_by_bram
    assert "Your ward hid it." not in seen_by_bram


def test_a_held_question_is_answered_in_private(duel, ada, bram, storyteller):
    play(duel, Ada={"move": "rest", "whisper": "ask"}, Bram="rest")
    sent = {"answer": "It means rain.", "after": 1, "whisper": duel.seats.get(name="Ada").pk}

    client_of(storyteller).post(f"/duels/{duel.pk}/bench/", sent)

    assert (fresh(duel).shown, fresh(duel).latest) == (1, 1)
    assert (talk(duel, ada), talk(duel, bram)) == (["It means rain."], [])

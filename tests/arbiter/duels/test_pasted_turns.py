"""Filling in the order form from a forum post, in TAoM."""

import pytest

from arbiter.duels.models import Draft, KeptDraft, Order
from rules.core.parts import Reading
from tests.cast import client_of, duel_between

STORY = "The wind drops, and the *rain* with it."
TURN = f"{STORY}\n\nRespond: Thunderclap(4%)"


@pytest.fixture
def send(chronicle, ada, bram):
    duel, client = duel_between(chronicle, ada, bram, system="taom"), client_of(ada)

    def send(**typed):
        return client.post(duel.get_absolute_url() + "order/", {"step": 1, **typed}).text

    return send


def test_the_story_of_a_paste_fills_an_empty_box(send):
    assert f"\n{STORY}</textarea>" in send(intent="paste", seal_seen="", prose="", pasted=TURN)
    assert Draft.objects.get().content == {"respond": {"cast": "Thunderclap(4%)"}, "prose": STORY}
    assert not KeptDraft.objects.exists()


def test_prose_that_is_written_stays_and_the_story_is_offered_beside_it(send):
    send(intent="draft", prose="My own words")

    assert "My own words</textarea>" in send(pasted=TURN)
    assert (Draft.objects.get().prose, KeptDraft.objects.get().prose) == ("My own words", STORY)


def test_a_paste_that_was_never_read_is_read_and_not_sealed_over(send):
    assert "filled in from your text" in send(intent="seal", seal_seen="", pasted=TURN)
    assert not Order.objects.exists()


def test_doubts_stand_above_the_box_and_are_never_green(send, monkeypatch):
    doubtful = Reading({}, not_understood=("Is that a spell?",), doubts=("Is that a spell?",))
    monkeypatch.setattr(
        "arbiter.duels.selectors.seat_rules.SeatRules.read_turn", lambda *_: doubtful
    )

    page = send(pasted="Hm")

    assert page.index("Is that a spell?") < page.index("<prose-editor")
    assert page.count("Is that a spell?") == 1
    assert "notice good" not in page

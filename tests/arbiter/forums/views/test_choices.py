"""The length, the scope and the limit of a copied post."""

import pytest

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel
from arbiter.duels.services.ruling import make_ruling
from rules.core.rulings import Remark
from tests.cast import client_of, play


def post(client, address, **choices):
    return "\n\n".join(client.get(address, choices).context["posts"])


@pytest.fixture
def address(duel):
    """Steps 1 and 3 are the turns of round 1, with a ruling between them. Step 4 is round 2."""
    play(duel, Ada={"move": "strike", "prose": "She *lunges*."}, Bram="rest")
    make_ruling(duel=duel, ruling=Remark(reason="Mind the shelves."))
    play(duel, Ada="rest", Bram={"move": "strike", "prose": "He answers."})
    play(duel, Ada={"move": "rest", "prose": "Later."}, Bram="rest")
    titles = {1: "Round 1, Ada's turn", 3: "Round 1, Bram's turn", 4: "Round 2, Ada's turn"}
    for number, title in titles.items():
        duel.steps.filter(number=number).update(title=title)
    return f"/duels/{duel.pk}/steps/1/post/"


def test_the_length_is_remembered_even_past_a_post_that_has_none(client, duel, address):
    assert "strikes" in post(client, address)

    client.get(address, {"length": "story"})
    client.get(f"/sheets/{duel.seats.first().sheet_id}/post/", {"format": "text"})

    whole_duel = post(client, f"/duels/{duel.pk}/post/")
    assert "She lunges." in whole_duel
    assert "strikes" not in whole_duel


def test_each_forum_keeps_its_own_limit(client, address):
    def limit_shown(**choices):
        return client.get(address, choices).context["fields"][1].value()

    assert limit_shown(format="phpbb", limit=6489, limit_for="phpbb") == "6489"
    assert limit_shown(format="discord", limit=6489, limit_for="phpbb") is None
    assert limit_shown() is None
    assert limit_shown(format="phpbb", limit="", limit_for="discord") == 6489


@pytest.mark.parametrize("step", [1, 2, 3])
def test_the_steps_of_a_round_are_copied_as_one_with_the_sheets_once(step, client, address):
    text = post(client, address.replace("steps/1", f"steps/{step}"), format="text", scope="round")

    told = [
        "Ada vs Bram · Round 1\n",
        "She lunges.",
        "Mind the shelves.",
        "He answers.",
        "Hearts: ",
    ]
    places = [text.index(each) for each in told]
    assert places == sorted(places)
    assert (text.count("Hearts: "), text.count("Follow the duel"), "Later." in text) == (
        2,
        1,
        False,
    )


def test_the_whole_round_is_offered_only_where_it_has_several_shown_turns(client, duel, address):
    assert "The whole round" in client.get(address).text
    assert "The whole round" not in client.get(address.replace("steps/1", "steps/4")).text

    Duel.objects.update(shown=2)
    assert "He answers" not in post(client, address, scope="round")


def test_the_api_takes_a_length_and_a_scope(client, address):
    choices = {"format": "discord", "length": "story", "scope": "round"}

    [text] = client.get(f"/api/v1{address}", choices).json()["posts"]

    assert "She *lunges*." in text
    assert "He answers." in text
    assert "strikes" not in text
    assert client.get(f"/api/v1{address}", {"length": "long"}).status_code == 400


@pytest.mark.parametrize("name", ["format", "length", "scope"])
def test_an_unknown_choice_is_explained_and_not_remembered(name, client, address):
    response = client.get(address, {name: "no; such", "limit": 600})

    assert "Select a valid choice" in response.text
    assert not any(cookie.startswith("forum") for cookie in response.cookies)


def test_a_practice_duels_post_links_to_nothing(ada, address):
    Chronicle.objects.update(purpose=Chronicle.Purpose.PRACTICE)

    assert "http" not in post(client_of(ada), address)

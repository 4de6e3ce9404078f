"""Narration and corrected prose reach posts, feeds and widgets. Talk never does."""

import re

import pytest

from arbiter.duels.models import Duel
from arbiter.story.models import Narration
from arbiter.story.selectors.posts import prose_post
from arbiter.story.services.correcting import correct
from arbiter.story.services.narrating import concede, narrate
from arbiter.story.services.talking import say
from arbiter.visitors import Visitor
from tests.cast import play

ADDRESSES = [
    "/duels/{duel}/steps/1/post/",
    "/duels/{duel}/post/?length=story",
    "/api/v1/duels/{duel}/steps/1/post/",
    "/duels/{duel}/feed.atom",
    "/chronicles/{chronicle}/feed.atom",
    "/embed/duels/{duel}/1/",
]


@pytest.fixture
def told(duel, ada, bram):
    narrate(duel=duel, by=Visitor(bram), text="He *enters*.")
    play(duel, Ada={"move": "strike", "prose": "She lungse."}, Bram="rest")
    post = prose_post(duel, 1, duel.seats.get(name="Ada"))
    correct(post=post, by=Visitor(ada), text="She lunges.")
    narrate(duel=duel, by=Visitor(bram), text="It stings.")
    hidden = narrate(duel=duel, by=Visitor(ada), text="Something rude.")
    Narration.objects.filter(pk=hidden.pk).update(is_hidden=True)
    say(duel=duel, by=Visitor(ada), text="Back on Friday.")
    return duel


def test_each_outlet_tells_the_story_as_it_stands_and_no_talk(client, told):
    for address in ADDRESSES:
        text = client.get(address.format(duel=told.pk, chronicle=told.chronicle_id)).text

        assert text.index("She lunges.") < text.index("It stings."), address
        assert "(edited)" in text, address
        assert not re.search("lungse|rude|has hidden|Friday", text), address


def test_an_entrance_and_a_concession_lead_and_an_aftermath_follows_the_results(client, told, bram):
    concede(seat=told.seats.get(name="Bram"), by=Visitor(bram), text="I yield.")

    [post] = client.get(f"/duels/{told.pk}/post/", {"format": "phpbb"}).context["posts"]

    order = ["He [i]enters[/i].", "lunges", "3 to 2", "(Aftermath)", "stings", "yield", "Victory"]
    places = [post.index(each) for each in order]
    assert places == sorted(places)


def test_a_feed_entry_is_updated_by_its_narration(client, told):
    feed = client.get(f"/duels/{told.pk}/feed.atom").text

    newest = told.narrations.get(text="Something rude.").created_at
    assert f"<updated>{newest.isoformat()}</updated><id>urn:duelarcane:{told.pk}:1:" in feed


def test_a_challenges_widget_shows_its_opening(client, duel, bram):
    narrate(duel=duel, by=Visitor(bram), text="He *enters*.")
    Duel.objects.update(status=Duel.Status.CHALLENGE, setup=None)

    page = client.get(f"/embed/duels/{duel.pk}/").text

    assert "He <em>enters</em>." in page
    assert "waits to be accepted" in page


def test_each_outlet_gives_speech_the_colour_of_the_characters_profile(client, duel, ada, bram):
    ada.sheets.update(colour="teal")
    play(
        duel,
        Ada={"move": "rest", "prose": '"Mine," she said.'},
        Bram={"move": "rest", "prose": '"Not yet."'},
    )

    posted = client.get(f"/api/v1/duels/{duel.pk}/steps/1/post/?format=phpbb").json()["posts"][0]
    assert '[color=teal]"Mine,"[/color] she said.' in posted
    assert posted.count("[color=") == 1
    for address in ADDRESSES:
        text = client.get(address.format(duel=duel.pk, chronicle=duel.chronicle_id)).text
        assert re.search(r"(teal|tint-deep).{0,30}Mine", text), address

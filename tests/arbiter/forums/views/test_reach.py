"""Tags for boards, posts from a site with no public address, and long duels."""

import re
from xml.etree import ElementTree

import pytest
import time_machine

from arbiter.duels.services.visibility import set_visibility
from arbiter.forums import portions
from arbiter.forums.public_address import may_link_to
from tests.cast import api_of, play


@pytest.mark.parametrize(("query", "shown"), [({}, "Round 2"), ({"step": 1}, "Round 1")])
def test_the_tag_that_share_offers_opens_the_widget_through_a_boards_snippet(
    query, shown, duel, client
):
    for _ in range(2):
        play(duel, Ada="rest", Bram="rest")
    duel = set_visibility(duel=duel, visibility="unlisted")
    tag = client.get(f"/duels/{duel.address}/share/", query).context["tags"]["phpBB, MyBB"]
    mybb = next(s.fields for s in client.get("/forums/").context["snippets"] if s.board == "MyBB")

    frame = re.sub(mybb["Regular Expression"], mybb["Replacement"].replace("$1", r"\1"), tag)

    widget = client.get(ElementTree.fromstring(frame).get("src"))
    assert f"<h2>{shown}</h2>" in widget.text
    assert "X-Frame-Options" not in widget
    assert client.get(f"/embed/{duel.pk}/").status_code == 404


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "[::1]", "192.168.1.9", "pi.local", "raspberrypi:80"]
)
def test_an_address_that_a_forums_readers_cannot_open_is_not_linked_to(host, settings):
    settings.SITE_URL = f"http://{host}"
    assert not may_link_to(settings.SITE_URL)

    settings.ALWAYS_LINK_IN_POSTS = True
    assert may_link_to(settings.SITE_URL)


def test_a_post_from_such_an_address_has_no_links_and_says_why(duel, ada, client):
    path, local = f"/duels/{duel.pk}/steps/0/post/?format=guild", {"Host": "localhost"}

    page = client.get(path, headers=local)
    answer = api_of(ada).get(f"/api/v1{path}", headers=local).json()

    [post] = page.context["posts"]
    assert not re.search(r"localhost|\[url|\[img", post)
    assert duel.steps.get().fingerprint in post
    assert answer["posts"] == [post]
    assert "is not a public address" in answer["note"]
    assert answer["note"] in page.text


@pytest.fixture
def long_duel(duel, monkeypatch):
    monkeypatch.setattr(portions, "MAX_CHARACTERS", 15_000)
    for number in range(1, 6):
        play(duel, Ada={"move": "rest", "prose": f"Verse{number} " + "la " * 2_000}, Bram="rest")
    return duel


def verses(text):
    return re.findall(r"Verse(\d)", str(text))


def test_a_long_duel_is_copied_in_portions_that_leave_nothing_out(long_duel, client):
    address, told = [f"/duels/{long_duel.pk}/post/"], []
    while address:
        page = client.get(address[0])
        told.append(verses(page.context["posts"]))
        address = re.findall(r'href="([^"]+/post/\?step=\d+)"', page.text)

    assert told == [["1", "2"], ["3", "4"], ["5"]]


def test_the_api_gives_a_portion_often_and_all_of_a_long_duel_seldom(long_duel, ada):
    api, address = api_of(ada), f"/api/v1/duels/{long_duel.pk}/post/"

    with time_machine.travel(long_duel.created_at, tick=False):
        whole, _, third = (api.get(address) for _ in range(3))
        portion = api.get(address, {"step": 3}).json()

    assert (verses(whole.json()), third.status_code) == (list("12345"), 429)
    assert (verses(portion), portion["next"]) == (["3", "4"], 5)


def test_a_feed_tells_what_fits_links_to_the_rest_and_is_limited(long_duel, client, settings):
    settings.PER_MINUTE = settings.PER_MINUTE | {"feeds": 1}

    with time_machine.travel(long_duel.created_at, tick=False):
        feed, again = (client.get(f"/duels/{long_duel.pk}/feed.atom") for _ in range(2))

    assert (verses(feed.text), feed.text.count("<entry>")) == (["5", "4"], 6)
    assert again.status_code == 429

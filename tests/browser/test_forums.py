"""A forum reader watches the widget, and a player copies a round."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from arbiter.duels.services.visibility import set_visibility
from arbiter.forums.shareables import shareable_of
from tests.cast import play, seal
from tests.writing import POSTS


@pytest.fixture
def forum(tmp_path):
    """Another site, which serves the files of a folder."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def test_a_round_arrives_in_a_widget_on_another_site(visit, site, duel, forum, tmp_path):
    (tmp_path / "thread.html").write_text(shareable_of(duel, site).iframe(), encoding="utf-8")
    page = visit(f"{forum}/thread.html")
    widget = page.frame_locator("iframe")
    expect(widget.get_by_text("Round 1: waiting for Ada, Bram.")).to_be_visible()

    seal(duel, "Ada", {"move": "strike", "prose": "She *lunges*."})
    expect(widget.get_by_text("Round 1: waiting for Bram.")).to_be_visible()
    seal(duel, "Bram", {"move": "rest"})

    expect(widget.get_by_text("Bram's hearts go from 3 to 2.").first).to_be_visible()
    widget.get_by_role("link", name="Earlier").click()
    expect(widget.get_by_role("heading", name="The duel begins")).to_be_visible()
    widget.get_by_role("link", name="Later").click()
    expect(widget.get_by_text("She lunges.")).to_be_visible()
    assert page.context.cookies() == []


def test_a_long_round_can_be_read_in_a_frame_that_forbids_scrolling(
    visit, site, duel, forum, tmp_path
):
    play(duel, Ada={"move": "rest", "prose": POSTS[0]}, Bram={"move": "rest", "prose": POSTS[1]})
    frame = shareable_of(duel, site).iframe().replace("<iframe", '<iframe scrolling="no"')
    (tmp_path / "thread.html").write_text(frame, encoding="utf-8")
    page = visit(f"{forum}/thread.html")
    end = page.frame_locator("iframe").get_by_text("Round 2: waiting for")
    expect(end).to_be_attached()
    expect(end).not_to_be_in_viewport()

    page.mouse.move(300, 300)
    page.mouse.wheel(0, 10_000)

    expect(end).to_be_in_viewport()


def test_an_open_widget_says_that_its_link_is_revoked_and_stops_trying(
    visit, site, duel, forum, tmp_path
):
    duel = set_visibility(duel=duel, visibility="unlisted")
    (tmp_path / "thread.html").write_text(shareable_of(duel, site).iframe(), encoding="utf-8")
    page = visit(f"{forum}/thread.html")
    widget = page.frame_locator("iframe")
    seal(duel, "Ada", {"move": "rest"})
    expect(widget.get_by_text("Round 1: waiting for Bram.")).to_be_visible()

    set_visibility(duel=duel, visibility="unlisted", revoke_link=True)

    expect(widget.get_by_text("There is nothing to show here.")).to_be_visible()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.wait_for_timeout(2_000)
    assert sockets == []


def test_a_discourse_key_can_be_replaced(visit, chronicle, storyteller):
    forum = chronicle.destinations.create(kind="discourse", url="https://forum.invalid/t/4")

    page = visit(f"/panel/forums/destination/{forum.pk}/change/", storyteller)

    expect(page.get_by_label("Discourse API key")).to_be_visible()


def test_one_click_copies_a_round_for_the_forum_that_was_chosen_last(visit, duel, ada):
    play(duel, Ada="strike", Bram="rest")
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(duel.get_absolute_url(), ada, phone=True, permissions=permissions)
    copy = page.locator("#step-1").get_by_role("link", name="Copy for the forum")

    copy.click()
    page.get_by_label("Your forum").select_option("Reddit")
    expect(page.get_by_label("The post")).to_contain_text("## Ada vs Bram")
    expect(page.get_by_text("Copied. Paste it into your thread.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("## Ada vs Bram")
    page.evaluate("navigator.clipboard.writeText('')")
    page.reload()
    copy.click()

    expect(page.get_by_text("Copied. Paste it into your thread.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("## Ada vs Bram · Round 1")

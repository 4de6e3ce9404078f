"""Reading a long, written duel: on a phone, on two devices, without JavaScript and on paper."""

import pytest
from playwright.sync_api import expect

from arbiter.duels.services.ruling import concede
from arbiter.story.services.narrating import narrate
from arbiter.visitors import Visitor
from tests.browser.playing import tab, watch
from tests.cast import play, seal
from tests.writing import POSTS, written_duel

NEWEST_POST = "#step-9 .post[data-seat=Cairn] .prose > p:first-child"


@pytest.fixture
def duel(chronicle, ada, bram):
    """In round 10. Ada plays Kestrel, whose post comes first in each round."""
    return written_duel(chronicle, ada, bram, rounds=9)


def expect_within_a_screen(page, element):
    expect(element).to_be_visible()
    box, screen = element.bounding_box(), page.viewport_size["height"]
    assert 0 <= box["y"] < screen - page.locator(".dock").bounding_box()["height"]


@pytest.mark.parametrize("java_script_enabled", [True, False])
def test_in_round_10_the_newest_post_the_editor_and_seal_are_a_tap_away(
    visit, duel, ada, java_script_enabled
):
    page = visit(duel.get_absolute_url(), ada, phone=True, java_script_enabled=java_script_enabled)

    expect(page.locator(NEWEST_POST)).to_be_in_viewport()
    expect(page.locator("#gauges")).to_be_in_viewport(ratio=1)
    expect(page.locator(".step")).to_have_count(2)
    assert page.locator("html").bounding_box()["width"] == 360

    tab(page, "Your move")

    expect(page.locator("#story")).to_be_hidden()
    expect(page.locator("#gauges")).to_be_in_viewport(ratio=1)
    expect_within_a_screen(page, page.locator("#order [name=prose]"))
    expect_within_a_screen(page, page.locator("#order [value=seal]"))
    for name, pane in ("Board", "#board"), ("Talk", "#talk"), ("Story", "#story"):
        tab(page, name)
        expect(page.locator(pane)).to_be_in_viewport()


def test_from_any_page_the_newest_post_is_one_tap_away(visit, duel):
    page = visit(f"{duel.get_absolute_url()}?from=2", phone=True)

    page.get_by_role("link", name="Newest post").click()

    expect(page.locator(NEWEST_POST)).to_be_in_viewport()


def test_the_story_keeps_its_place_between_panes_and_devices(visit, duel, spectator):
    phone = visit(f"{duel.get_absolute_url()}?from=3", spectator, phone=True)
    second_post = "#step-3 .post[data-seat=Cairn] .prose > p:first-child"
    with phone.expect_response("**/bookmark/"):
        phone.locator(second_post).evaluate("post => post.scrollIntoView()")
    tab(phone, "Board")
    tab(phone, "Story")
    expect(phone.locator(second_post)).to_be_in_viewport()

    desktop = watch(visit, duel, spectator)

    expect(desktop.locator(second_post)).to_be_in_viewport()


def test_what_arrives_while_reading_leaves_the_reader_where_they_are(visit, duel, storyteller):
    page = watch(visit, duel, phone=True)
    reading = page.locator("#step-8 .post[data-seat=Cairn] .prose > p").nth(2)
    reading.scroll_into_view_if_needed()
    top = reading.bounding_box()["y"]

    play(duel, Kestrel={"prose": POSTS[0]}, Cairn={})
    expect(page.locator("#step-10")).to_be_attached()
    narrate(duel=duel, by=Visitor(storyteller), text="Rain begins.")

    expect(page.locator("#step-10")).to_contain_text("Rain begins.")
    assert reading.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_finished_duel_opens_on_its_result_and_prints_as_a_story(visit, duel, ada):
    concede(seat=duel.seats.get(name="Cairn"))
    page = visit(duel.get_absolute_url(), ada, phone=True)
    expect(page.get_by_role("heading", name="Victory to Kestrel")).to_be_in_viewport()
    expect(page.locator("#table").get_by_role("link", name="Share it")).to_be_in_viewport()

    page.get_by_role("link", name="Read from the start").click()
    page.emulate_media(media="print")

    expect(page.locator(".post:visible .prose")).to_have_count(18)
    expect(page.locator(":is(a[rel=nofollow], details, nav):visible")).to_have_count(0)


def test_a_round_that_arrives_opens_after_the_readers_own_post(visit, duel, ada):
    seal(duel, "Kestrel", {"prose": POSTS[0]})
    page = watch(visit, duel, ada, phone=True)
    tab(page, "Your move")

    play(duel, Cairn={"prose": POSTS[1]})

    expect(page.locator("#unread")).to_have_text("New · Round 10")
    expect(page.locator("#step-10 .post[data-seat=Cairn] header")).to_be_in_viewport()


def test_on_a_wide_screen_the_tabs_and_seal_stay_wherever_the_story_is_scrolled(visit, duel, ada):
    page = watch(visit, duel, ada)

    for distance, edge in (50_000, ".narrate"), (-50_000, ".masthead"):
        page.mouse.wheel(0, distance)
        expect(page.locator(edge)).to_be_in_viewport(ratio=1)
        expect(page.locator(".dock [href='#talk'] svg")).to_be_in_viewport(ratio=1)
        expect(page.locator("#order [value=seal]")).to_be_in_viewport(ratio=1)


def test_once_it_is_over_the_epilogue_is_one_tap_away(visit, duel, ada):
    concede(seat=duel.seats.get(name="Cairn"))
    page = visit(duel.get_absolute_url(), ada, phone=True)

    tab(page, "Your move")

    expect(page.get_by_role("link", name="Write an epilogue")).to_be_in_viewport()

"""Narrating, correcting and talking on a phone, with posts of real length."""

from playwright.sync_api import expect

from arbiter import broadcasts
from arbiter.live import lost_pushes
from tests.arbiter.story.writing import narrate, say
from tests.browser.playing import press, tab, watch
from tests.cast import challenge
from tests.writing import POSTS, written_duel


def send(page, text, to=None):
    page.locator("#talk-text").fill(text)
    if to:
        page.get_by_label("To", exact=True).select_option(label=to)
    press(page, "Send")
    expect(page.locator("#talk-text")).to_have_value("")


def comments(page):
    return page.locator("#comments .prose")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_aftermath_and_a_correction_reach_the_other_side(visit, chronicle, ada, bram):
    duel = written_duel(chronicle, ada, bram, rounds=1)
    hers, his = (watch(visit, duel, user, phone=True) for user in (ada, bram))

    press(hers, "Write the aftermath", "link")
    hers.get_by_label("Your post").fill(POSTS[2])
    hers.reload()
    expect(hers.get_by_label("Your post")).to_have_value(POSTS[2])
    assert fits(hers)
    press(hers, "Post it")

    expect(hers.locator(".narration header")).to_be_in_viewport()
    expect(his.locator(".narration")).to_contain_text("Aftermath")

    hers.locator(".step > footer").get_by_role("link", name="Correct your post").click()
    hers.get_by_label("Your post").fill(f"{POSTS[0]}\n\nShe *winks*.")
    press(hers, "Save the correction")

    expect(his.locator("#step-1 em", has_text="winks")).to_be_attached()
    press(his, "Edited", "link")
    expect(his.get_by_text("As first posted")).to_be_visible()
    assert fits(his)


def test_talk_is_live_and_a_whisper_reaches_only_its_own(visit, duel, ada, bram, storyteller):
    hers, his = (watch(visit, duel, user, phone=True) for user in (ada, bram))
    tellers = watch(visit, duel, storyteller)
    for page in (hers, tellers):
        tab(page, "Talk")

    send(hers, "May I *duck*?", to="Only storytellers")
    expect(comments(tellers)).to_have_count(1)
    send(tellers, "You may.")  # in answer to a whisper
    send(hers, "Good luck!", to="Everyone")

    for page in (hers, tellers):
        expect(comments(page)).to_have_text(["May I duck?", "You may.", "Good luck!"])
    expect(comments(his)).to_have_text(["Good luck!"])
    expect(his.locator('.dock [href="#talk"]')).to_have_attribute("data-unread", "1")
    tab(his, "Talk")
    expect(his.locator("[data-unread]")).to_have_count(0)


def test_a_long_talk_opens_at_its_end_and_loses_nothing_to_a_bad_line(
    visit, duel, ada, bram, monkeypatch
):
    monkeypatch.setattr(lost_pushes, "INTERVAL", 0.2)
    for number in range(32):
        say(duel, bram, f"Line {number}")
    page = watch(visit, duel, ada, phone=True)
    tab(page, "Talk")

    expect(comments(page).last).to_be_in_viewport()
    expect(page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    press(page, "Earlier talk", "link")
    expect(comments(page)).to_have_count(32)

    page.route("**/talk/say/", lambda route: route.fetch() and route.abort(), times=1)
    page.locator("#talk-text").fill("Only once")
    press(page, "Send")
    expect(page.locator("#talk-errors")).to_contain_text("It was not sent")
    press(page, "Send")
    expect(page.locator("#talk-text")).to_have_value("")
    assert duel.comments.filter(text="Only once").count() == 1

    page.locator("#talk-text").fill("Still here")
    page.reload()
    expect(page.locator("#talk-text")).to_have_value("Still here")

    expect(page.locator("#duel")).to_have_attribute("data-connection", "open")
    monkeypatch.setattr(broadcasts, "send", lambda messages: None)
    say(duel, bram, "A lost push")
    expect(comments(page).last).to_have_text("A lost push")


def test_a_challenge_shows_its_scene_and_its_talk_as_they_come(visit, chronicle, ada, bram):
    duel = challenge(chronicle, ada, bram)
    page = visit(duel.get_absolute_url(), bram, phone=True)

    narrate(duel, ada, POSTS[0])
    send(page, "Tomorrow?")

    expect(page.locator("#opening")).to_contain_text("The scene")
    expect(comments(page)).to_have_text(["Tomorrow?"])


def test_talking_needs_no_script(visit, duel, ada):
    page = visit(f"{duel.get_absolute_url()}#talk", ada, phone=True, java_script_enabled=False)

    send(page, "Hello.")

    expect(comments(page)).to_be_visible()


def test_an_unsent_whisper_outlasts_its_tab_and_never_turns_public(visit, duel, storyteller):
    first = watch(visit, duel, storyteller)
    tab(first, "Talk")
    first.get_by_label("To", exact=True).select_option(label="Only Ada")
    first.locator("#talk-text").fill("He is bluffing.")
    page = first.context.new_page()
    first.close()

    page.goto(f"{duel.get_absolute_url()}#talk")
    expect(page.locator("#talk-text")).to_have_value("He is bluffing.")
    expect(page.locator("#talk-whisper :checked")).to_have_text("Only Ada")

    duel.seats.filter(name="Ada").update(player=None)
    page.reload()
    expect(page.locator("#duel")).to_have_attribute("data-connection", "open")
    expect(page.locator("#talk-text")).to_have_value("")

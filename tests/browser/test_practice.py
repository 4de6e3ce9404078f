"""A visitor with no account, from the front page on, against the real bots and workers."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import field, gauge, press, react, tab
from tests.cast import sheet_of


@pytest.mark.parametrize("system", ["taom", "mage", "spell_duel"])
def test_one_click_starts_a_duel_that_a_bot_answers(visit, system):
    page = visit("/", phone=True)
    page.locator(f'form[action="/practice/{system}/"]').get_by_text("Practise now").click()
    order = page.locator("#order")
    expect(order).to_be_attached()
    tab(page, "Your move")  # If the bot had the first turn, the page opens on the story.
    asked = page.locator("#desk h2").inner_text()

    if system == "mage":
        order.get_by_role("group", name="Sword").get_by_role("radio").first.check()
        order.get_by_role("group", name="Shield").get_by_role("radio").last.check()
    elif system == "spell_duel":
        order.get_by_role("radio", name="Do nothing").check()
    press(page, "What if…")
    expect(page.get_by_text("as it might go").first).to_be_visible()
    press(page, "Back to your order", "link")
    press(page, "Seal the order")

    expect(page.locator("#desk h2").filter(has_text="Your order:")).not_to_have_text(asked)


@pytest.mark.parametrize("phone", [True, False])
def test_the_guided_duel_is_won_and_watched_back(visit, phone):
    page = visit("/", phone=phone)
    page.get_by_role("button", name="Learn in five minutes").click()
    expect(page.get_by_text("Lesson 1 of 4")).to_be_in_viewport()

    def seal_and_see(text):
        press(page, "Seal the order")
        expect(page.locator("#desk")).to_contain_text(text)
        tab(page, "Your move")

    field(page, "respond.cast").fill("Zap")
    field(page, "respond.cast_parts.power").fill("8")
    seal_and_see("Lesson 2 of 4")
    field(page, "anticipate.do").select_option("penetrate")
    seal_and_see("Lesson 3 of 4")
    expect(gauge(page, "Tutor", "Ward")).to_have_text("8")
    press(page, "Fill it in for me")
    expect(field(page, "react.spell")).to_have_value("Wall(5% Clashing)")
    seal_and_see("Lesson 4 of 4")
    react(page, "defend")
    field(page, "react.spell_parts.power").fill("8")
    seal_and_see("Now fight a bot")
    if phone:
        tab(page, "Story")
    expect(page.get_by_text("Victory to Apprentice").first).to_be_visible()

    press(page, "Replay", "link")
    press(page, "Next", "link")
    expect(page.get_by_text("Apprentice casts Zap(8%) at Tutor.").first).to_be_visible()


def test_a_trial_fills_its_progress_bar_without_a_reload(visit, chronicle, storyteller, ada):
    frail = sheet_of(ada, chronicle, data={"hearts": 1})
    page = visit(f"/chronicles/{chronicle.pk}/trials/toy/", storyteller, phone=True)
    page.get_by_label("This character").select_option(str(frail.pk))
    page.get_by_label("Against").select_option(label="Rag Doll")
    page.get_by_label("Duels").select_option("100")

    press(page, "Start the trial")

    expect(page.get_by_role("progressbar")).to_have_attribute("value", "100")
    expect(page.get_by_text("Rag Doll is the stronger")).to_be_visible()

"""A storyteller undoes a round while a player is writing the next one."""

from playwright.sync_api import expect

from tests.browser.playing import tab
from tests.cast import play


def test_an_open_page_follows_an_undo_and_keeps_the_later_words(visit, duel, storyteller, ada):
    play(duel, Ada={"move": "strike", "prose": "She lunges."}, Bram="rest")
    page = visit(duel.get_absolute_url(), ada, phone=True)
    tab(page, "Your move")
    prose = page.locator("#order textarea[name=prose]")
    with page.expect_response(lambda response: response.request.method == "POST"):
        prose.fill("Now she circles to the left.")

    bench = visit(f"{duel.get_absolute_url()}bench/rule/undo/", storyteller, phone=True)
    bench.get_by_label("Reason").fill("Bram was not ready.")
    bench.get_by_role("button", name="Preview").click()
    expect(bench.locator("#preview")).to_contain_text("“Round 1” is marked as undone.")
    bench.get_by_role("button", name="Make this ruling").click()

    expect(page.locator("#desk .notice.gold").first).to_contain_text("Bram was not ready.")
    expect(prose).to_have_value("She lunges.")
    expect(page.locator("#kept")).to_contain_text("Now she circles to the left.")
    expect(page.locator("#step-1 h2")).to_contain_text("Undone")

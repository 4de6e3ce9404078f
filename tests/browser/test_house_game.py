"""On phones, a storyteller makes a template their own, and two players fight a duel of it."""

from playwright.sync_api import expect

from tests.browser.playing import desk, gauge, press, seal, watch

MAX_ROUNDS = 40


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def make_character(page, name, might, guard):
    page.get_by_label("Character's name").fill(name)
    page.get_by_label("Might").fill(str(might))
    page.get_by_label("Guard").fill(str(guard))
    page.locator("main form button.primary").click()
    expect(page.get_by_text(f"{name} is ready to duel.")).to_be_visible()


def test_a_template_becomes_a_game_that_two_players_finish(
    visit, chronicle, storyteller, ada, bram
):
    page = visit(chronicle.get_absolute_url(), storyteller, phone=True)
    press(page, "Set up your own game", "link")
    page.get_by_role("button", name="Three Stances").click()
    page.get_by_label("The game's name").fill("The Iron Ring")
    page.get_by_label("What a sheet has").fill("Might\nGuard")
    page.get_by_label("Gauge", exact=True).fill("HP")
    page.get_by_label("Starts at").fill("30")
    page.get_by_label("Stance", exact=True).fill("High\nLow\nWide")
    page.get_by_label("Attack").fill("d20 + Might")
    page.get_by_label("Defence").fill("1D20+guard")
    assert fits(page)
    press(page, "Save and put it in play")
    expect(page.get_by_text("“The Iron Ring” is in play.")).to_be_visible()
    expect(page.locator("#topic-rolls")).to_contain_text("one twenty-sided die plus your Guard")
    expect(page.locator("#topic-tables")).to_contain_text("High: Edge against Low.")
    assert fits(page)

    hers, his = (
        visit(f"/chronicles/{chronicle.pk}/sheets/new/", u, phone=True) for u in (ada, bram)
    )
    make_character(hers, "Ada", might=5, guard=1)
    make_character(his, "Bram", might=2, guard=4)
    press(his, "Issue a challenge", "link")
    his.get_by_label("ada", exact=True).check()
    his.locator("main form button.primary").click()
    his.wait_for_url("**/duels/**")
    duel = chronicle.duels.get()
    hers = visit(duel.get_absolute_url(), ada, phone=True)
    press(hers, "Accept the challenge")
    expect(gauge(hers, "Ada", "HP")).to_contain_text("30")

    hers, his = (watch(visit, duel, user, phone=True) for user in (ada, bram))
    for number in range(1, MAX_ROUNDS):
        for player, stance in ((hers, "High"), (his, "Low")):
            desk(player, duel, f"Round {number}").locator(f'[value="{stance}"]').check()
        if number == 1:
            expect(hers.locator("#order")).to_contain_text("Telling blow 66%")
            assert fits(hers)
        seal(hers, his)
        expect(his.locator("#steps")).to_contain_text(f"Round {number}")
        duel.refresh_from_db()
        if not duel.is_asking:
            break

    expect(his.locator("#steps")).to_contain_text("HP")
    assert duel.status == "over"
    assert 0 in [each["hp"] for each in duel.steps.get(number=duel.shown).tally.values()]

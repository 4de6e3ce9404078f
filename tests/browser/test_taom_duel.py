"""TAoM as two players and a spectator meet it, on the real server and worker."""

from playwright.sync_api import expect

from tests.browser.playing import field, gauge, press, react, tab, watch
from tests.cast import sheet_of

LUNA = {"keywords": ["Dizzy X", "Combo", "Piercing", "Speed Mod"], "pool": "1.25"}
MABUU = {
    "keywords": ["Shattering", "Unstoppable", "Breaker", "Balance Snaring"],
    "items": ["Magic Mushroom"],
}


def seal(page):
    press(page, "Seal the order")
    expect(page.locator("#duel")).to_have_attribute("data-connection", "open")


def stay(page):
    """Mark the page, so that a reload would show."""
    page.evaluate("window.isTheSamePage = true")


def challenge(visit, chronicle, first, second):
    one = visit(f"/chronicles/{chronicle.pk}/challenge/?system=taom", first, phone=True)
    one.get_by_role("checkbox", name=second.username).check()
    press(one, "Issue the challenge")
    other = visit(one.url, second)
    press(other, "Accept the challenge")
    expect(one.get_by_text("Your order: Round 1")).to_be_visible()
    return one, other


def test_the_first_two_rounds_of_the_live_battle(visit, chronicle, ada, bram):
    sheet_of(ada, chronicle, "taom", LUNA, "Luna")
    sheet_of(bram, chronicle, "taom", MABUU, "Mabuu")
    luna, mabuu = challenge(visit, chronicle, ada, bram)
    spectator = watch(visit, chronicle.duels.get())
    stay(spectator)

    react(luna, "prepare")
    field(luna, "react.keyword").select_option("Dizzy 1")
    field(luna, "respond.cast").fill("Blade Bolt(8%, Piercing, Dizzy 1)")
    field(luna, "anticipate.do").select_option("follow_up")
    field(luna, "anticipate.spell").fill("Blitz Wave(3%, X% Speed)")
    expect(luna.locator("#running")).to_contain_text("92")
    seal(luna)
    stay(luna)
    expect(spectator.get_by_text("Luna has sealed")).to_be_visible()
    react(mabuu, "prepare")
    field(mabuu, "react.keyword").select_option("Balance Snaring 2")
    field(mabuu, "respond.cast").fill("Quake Statue(5%, Balance Snaring 2)")
    field(mabuu, "anticipate.do").select_option("fortify")
    field(mabuu, "anticipate.defence").fill("Key Golem(8% Clashing, Instant)")
    seal(mabuu)

    for page in luna, mabuu, spectator:
        expect(gauge(page, "Luna", "Mana")).to_have_text("92")
        expect(gauge(page, "Mabuu", "Mana")).to_have_text("95")
    assert luna.evaluate("window.isTheSamePage")
    assert "Blitz Wave" not in mabuu.content() + spectator.content()

    expect(mabuu.get_by_text("Your order: Round 2")).to_be_visible()
    react(mabuu, "item")
    field(mabuu, "respond.defend").fill("Key Golem(8% Clashing, Instant)")
    seal(mabuu)
    stay(mabuu)
    expect(luna.locator("#desk")).to_contain_text("Round 2")
    tab(luna, "Your move")
    react(luna, "defend")
    field(luna, "react.spell").fill("Arc Switch(4% Clashing, Instant)")
    field(luna, "respond.cast").fill("blitz wave(3%, 0% Speed)")
    seal(luna)

    for page in luna, mabuu, spectator:
        for seat, mana, ward in ("Luna", "85", "25"), ("Mabuu", "87", "17"):
            expect(gauge(page, seat, "Mana")).to_have_text(mana)
            expect(gauge(page, seat, "Ward")).to_have_text(ward)
        expect(page.locator("#step-2 .revealed")).to_contain_text("Blitz Wave")
        expect(page.locator("#step-1 [data-seat=Luna] .disclosed")).to_contain_text("Blitz Wave")
    assert mabuu.evaluate("window.isTheSamePage")
    assert spectator.evaluate("window.isTheSamePage")


def test_a_duel_is_played_to_its_end_and_one_side_has_no_javascript(visit, chronicle, ada, bram):
    sheet_of(ada, chronicle, "taom")
    sheet_of(bram, chronicle, "taom", {"ward": 10})
    attacker, _ = challenge(visit, chronicle, ada, bram)
    waiter = visit(attacker.url, bram, java_script_enabled=False)

    field(attacker, "respond.cast").fill("Too Much(9%)")
    press(attacker, "Seal the order")
    expect(attacker.get_by_role("alert")).to_contain_text("T3")
    expect(field(attacker, "respond.cast")).to_have_value("Too Much(9%)")

    for number in 1, 2, 3:
        expect(attacker.locator("#desk")).to_contain_text(f"Round {number}")
        tab(attacker, "Your move")
        field(attacker, "respond.cast").fill("Spark")
        field(attacker, "respond.cast_parts.power").fill("8")
        seal(attacker)
        waiter.reload()
        press(waiter, "Seal the order")

    expect(attacker.get_by_text("Victory to Ada")).to_be_visible()
    expect(gauge(attacker, "Bram", "Ward")).to_have_text("0")

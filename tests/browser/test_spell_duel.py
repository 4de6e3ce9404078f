"""A spell duel from the deal to a knockout, on a phone and on a desktop."""

import pytest
from playwright.sync_api import expect

from arbiter.duels.services.importing import import_duel
from arbiter.duels.services.ruling import make_ruling
from rules.core.rulings import EnterDice
from rules.core.script import Script
from rules.core.setup import Entrant
from tests.browser.playing import desk, newest_step, seal
from tests.rules.spell_duel.duels import SHEET, dice

CASTER = SHEET | {"powers": ["Bolt", "Deflection", "Protection", "Entangle"], "bennies": 1}


@pytest.fixture
def duel(chronicle, ada, bram):
    script = Script(
        "spell_duel",
        (Entrant("Ada", CASTER), Entrant("Bram", CASTER)),
        options={"stakes": "The tower room"},
        deck=("7D", "9C", "KH", "5D", "AS", "QH", "4D"),
    )
    return import_duel(chronicle=chronicle, script=script, players={"Ada": ada, "Bram": bram})


def throw(duel, seat, **totals):
    for purpose, faces in dice(**totals).items():
        ruling = EnterDice(seat, purpose, tuple(faces), reason="Thrown at the table.")
        make_ruling(duel=duel, ruling=ruling)


def choose(form, label):
    form.get_by_role("radio", name=label).first.check()


def cards(page, name):
    return page.locator(".spell-table").get_by_role("img", name=name, include_hidden=True)


def test_two_casters_duel_to_a_knockout(visit, duel, ada, bram):
    throw(duel, "Ada", cast=11, occult=7)
    phone = visit(duel.get_absolute_url(), ada, phone=True)
    desktop = visit(duel.get_absolute_url(), bram)
    expect(cards(phone, "7 of Diamonds")).to_have_count(1)
    expect(cards(desktop, "A face-down card")).to_have_count(1)
    assert "7 of Diamonds" not in desktop.content()

    form = desk(phone, duel, "Round 1, Ada's turn")
    expect(form.get_by_role("radio", name="Cast Bolt")).to_have_count(0)
    choose(form, "Cast Protection")
    expect(phone.locator("#appraisal")).to_contain_text("81.2%")
    form.get_by_text("A second action").click()
    form.locator("[name='actions.1.do']").select_option("watch")
    expect(phone.locator("#appraisal")).to_contain_text("2 actions")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    seal(phone)
    expect(cards(phone, "Ace of Spades")).to_have_count(1)
    expect(cards(desktop, "A face-down card")).to_have_count(2)
    expect(newest_step(desktop).locator(".die")).to_have_count(5)

    choose(desk(desktop, duel, "You are watched"), "Cast Deflection")
    seal(desktop)
    desk(phone, duel, "Bram is casting Deflection")
    throw(duel, "Ada", counter=3)
    throw(duel, "Bram", cast=6)
    choose(desk(phone, duel, "Bram is casting Deflection"), "Counter with Deflection")
    expect(phone.locator("#appraisal")).to_contain_text("+ 4 (the same power)")
    seal(phone)
    expect(newest_step(desktop)).to_contain_text("6 against 7, a failure")

    for page, name in ((phone, "Ada"), (desktop, "Bram")):
        choose(desk(page, duel, f"Round 2, {name}'s turn"), "Do nothing")
        seal(page)
    choose(desk(phone, duel, "Your card for round 3"), "Ace of Spades")
    seal(phone)
    expect(desktop.locator("#table")).to_contain_text("Ada has sealed")
    assert "Ace of Spades" not in desktop.content()
    choose(desk(desktop, duel, "Your card for round 3"), "9 of Clubs")
    seal(desktop)
    expect(cards(desktop, "Ace of Spades")).to_have_count(1)

    throw(duel, "Ada", cast=5, damage=[6, 6, 6, 5, 3])
    throw(duel, "Bram", soak=5, incapacitation=7)
    choose(desk(phone, duel, "Round 3, Ada's turn"), "Cast Bolt")
    expect(phone.locator("#appraisal")).to_contain_text("Ends the duel")
    seal(phone)
    for page in (phone, desktop):
        expect(page.locator("#table")).to_contain_text("Victory to Ada")
        expect(newest_step(page)).to_contain_text("cancels 1 of 5 Wounds")
        expect(page.locator(".panel[data-seat=Bram]")).to_contain_text("Incapacitated")

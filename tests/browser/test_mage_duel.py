"""A Duel Arcane from the sealed arms to a ring-out, on a phone and on a desktop."""

import pytest
from playwright.sync_api import expect

from arbiter.duels.services.ruling import make_ruling
from arbiter.duels.services.starting import arrange_duel, seat_for
from rules.core.rulings import EnterDice
from tests.browser.playing import desk, newest_step, seal, tab
from tests.cast import sheet_of
from tests.rules.mage.scenes import ILSE, OREN


@pytest.fixture
def duel(chronicle, ada, bram):
    sheets = (
        sheet_of(ada, chronicle, "mage", {**ILSE, "willpower": 6}, "Ilse"),
        sheet_of(bram, chronicle, "mage", {**OREN, "willpower": 7}, "Oren"),
    )
    return arrange_duel(chronicle=chronicle, system="mage", seats=list(map(seat_for, sheets)))


def throw(duel, seat, purpose, *faces):
    ruling = EnterDice(seat=seat, purpose=purpose, faces=faces, reason="Thrown at the table.")
    make_ruling(duel=duel, ruling=ruling)


def choose(page, **choices):
    for field, value in choices.items():
        page.check(f"[name={field}]" if value is True else f"[name={field}][value={value}]")


def willpower(page, seat):
    return page.locator(f"[data-seat={seat}] [data-gauge=Willpower] b")


def test_two_mages_duel_to_a_ring_out(visit, duel, ada, bram):
    throw(duel, "Ilse", "trash_talk", 8, 9, 1, 2, 3)
    throw(duel, "Oren", "trash_talk", 8, 1, 2, 3, 4)
    ilse = visit(duel.get_absolute_url(), ada, phone=True)
    oren = visit(duel.get_absolute_url(), bram)

    tab(ilse, "Your move")
    choose(ilse, sword="Forces", shield="Forces")
    expect(ilse.locator("#appraisal")).to_contain_text("both your Sword and your Shield")
    choose(ilse, shield="Spirit")
    seal(ilse)
    expect(oren.locator("#table")).to_contain_text("Ilse has sealed")
    expect(oren.locator(".cycles-arm")).to_have_count(0)
    choose(oren, sword="Matter", shield="Prime")
    seal(oren)

    for page in (ilse, oren):
        expect(page.locator(".cycles figure .cycles-arm")).to_have_count(8)
        expect(page.locator(".cycles")).to_contain_text("Ilse attacks at −1")
        expect(page.locator(".panel[data-seat=Oren]")).to_contain_text("Unnerved")

    throw(duel, "Ilse", "attack", 10, 8, 1, 2, 3, 9)
    desk(ilse, duel, "Round 1, Ilse's turn")
    choose(ilse, mana=True)
    expect(ilse.locator("#appraisal")).to_contain_text("− 1 Invoking ring + 1 Mana = 5 dice")
    expect(ilse.locator("#appraisal")).to_contain_text("83.2%")
    seal(ilse)
    expect(willpower(oren, "Oren")).to_have_text("4")
    expect(newest_step(oren).locator(".die")).to_have_text(["10*", "8*", "1*", "2*", "3*", "9*"])
    expect(newest_step(oren).locator(".die.hit")).to_have_count(3)

    desk(oren, duel, "Round 1, Oren's turn")
    choose(oren, do="switch", shield="Life")
    seal(oren)
    expect(ilse.locator(".cycles figure .cycles-arm.down")).to_have_count(2)

    throw(duel, "Ilse", "attack", *[8] * 6, *[1] * 7)
    desk(ilse, duel, "Round 2, Ilse's turn")
    choose(ilse, gambit="banish", burn=True)
    expect(ilse.locator("#appraisal")).to_contain_text("= 13 dice")
    assert ilse.evaluate("document.documentElement.scrollWidth") == 360
    seal(ilse)

    for page in (ilse, oren):
        expect(page.locator("#table")).to_contain_text("Victory to Ilse")
        expect(newest_step(page)).to_contain_text("takes 2 bashing damage")
        expect(willpower(page, "Ilse")).to_have_text("5")

"""The main pages for every reader: on a small phone, in the dark, by keyboard and by ear."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.operations.demo.fighting import fight
from rules.core.registry import find_system
from tests.arbiter.tournaments.holding import hold, win
from tests.browser.playing import watch
from tests.cast import duel_between, play, sheet_of

GAMES = ["taom", "mage", "spell_duel"]
LOOKS = {"phone": {"phone": True}, "dark desktop": {"color_scheme": "dark"}}
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(params=LOOKS)
def faults(request, visit, site):
    """`faults(paths, user)` lists what is wrong on those pages."""

    def faults(paths, user=None):
        page, found = visit("/healthz", user, **LOOKS[request.param]), []
        asked = []
        page.on("request", lambda sent: asked.append(sent.url))
        for path in paths:
            assert page.goto(path).ok, path
            found += [f"{path}: {fault}" for fault in serious_violations(page)]
            if page.evaluate(SIDEWAYS) > 0:
                found.append(f"{path} scrolls sideways")
        return found + [url for url in asked if not url.startswith((site, "data:", "blob:"))]

    return faults


def serious_violations(page):
    for violation in Axe().run(page).response["violations"]:
        if violation["impact"] in ("serious", "critical"):
            yield f"{violation['id']} at {[node['html'][:120] for node in violation['nodes'][:3]]}"


def under_way(chronicle, system, *players):
    game = find_system(system)
    seats = [
        seat_for(sheet_of(player, chronicle, system, character.sheet, character.name))
        for player, character in zip(players, game.coach.ready_made, strict=False)
    ]
    duel = arrange_duel(chronicle=chronicle, system=system, seats=seats)
    fight(duel, steps=2)
    return duel


def test_a_visitors_pages(faults, duel):
    tournament = hold(duel.chronicle, 5, format="double_elimination")
    win(tournament, "Mage4")
    play(duel, Ada="strike", Bram="guard")
    paths = [
        "/",
        "/accounts/signup/",
        "/practice/",
        "/rules/taom/",
        "/verify/",
        tournament.get_absolute_url(),
        f"/embed/duels/{duel.address}/",
    ]

    assert faults(paths) == []


@pytest.mark.parametrize("system", GAMES)
def test_a_games_pages(faults, chronicle, ada, bram, system):
    duel = under_way(chronicle, system, ada, bram)
    seat = duel.seats.filter(is_asked=True).first()
    paths = [
        duel.get_absolute_url(),
        f"{duel.get_absolute_url()}replay/",
        f"{seat.sheet.get_absolute_url()}edit/",
    ]

    assert faults(paths, seat.player) == []


def test_a_storytellers_pages(faults, duel, storyteller):
    chronicle, address = duel.chronicle.get_absolute_url(), duel.get_absolute_url()
    paths = [
        "/",
        chronicle,
        f"{chronicle}workshop/taom/new/keyword/",
        f"{chronicle}trials/",
        f"{address}bench/",
        f"{address}share/",
        f"{address}post/",
        "/panel/",
    ]

    assert faults(paths, storyteller) == []


def test_axe_notices_a_field_with_no_label(visit):
    page = visit("/")
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")

    assert [fault.split()[0] for fault in serious_violations(page)] == ["label"]


def tab_to(page, element):
    for _ in range(80):
        page.keyboard.press("Tab")
        if element.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"The keyboard never reaches {element}")


def test_an_order_is_written_and_sealed_by_keyboard(visit, chronicle, ada, bram):
    duel = duel_between(chronicle, ada, bram, system="taom")
    page = visit(duel.get_absolute_url(), ada)

    tab_to(page, page.locator('[name="respond.cast"]'))
    page.keyboard.type("Spark(5%)")
    tab_to(page, page.get_by_role("button", name="Seal the order"))
    page.keyboard.press("Enter")

    expect(page.get_by_text("Ada has sealed")).to_be_visible()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "arrive")])
def test_a_new_round_is_announced_and_moves_only_if_the_reader_allows(
    visit, duel, motion, animation
):
    page = watch(visit, duel)
    page.emulate_media(reduced_motion=motion)

    play(duel, Ada="strike", Bram="rest")

    expect(page.locator("#announcer[aria-live=polite]")).to_contain_text("Ada")
    expect(page.locator(".step.arrived")).to_have_css("animation-name", animation)

"""A stranger's way from the arena to a duel and its rematch."""

from playwright.sync_api import expect

from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Clock
from arbiter.duels.services.challenges import issue_challenge
from arbiter.duels.services.ruling import concede
from rules.core.registry import find_system
from tests.cast import sheet_of


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_stranger_accepts_in_the_arena_and_asks_for_a_rematch(visit, chronicle, ada, stranger):
    Chronicle.objects.filter(pk=chronicle.pk).update(is_listed=True)
    ada.time_zone = "Europe/Lisbon"
    ada.save()
    sheet = sheet_of(ada, chronicle, "taom", find_system("taom").coach.ready_made[0].sheet)
    duel = issue_challenge(
        chronicle=chronicle, challenger=ada, system="taom", sheet=sheet, pace=Clock(hours=24)
    )
    page = visit("/arena/", stranger, phone=True)
    page.get_by_label("Pace").select_option("daily")
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**pace=daily")
    expect(page.get_by_text("Europe/Lisbon")).to_be_visible()
    assert fits(page)

    page.get_by_role("link", name="Accept").click()
    page.get_by_role("button", name="Join and choose a character").click()
    page.get_by_role("button", name="Accept the challenge").click()
    expect(page.locator("#duel")).to_be_visible()
    concede(seat=duel.seats.first())

    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    assert fits(page)
    page.get_by_role("button", name="Rematch").click()
    page.locator(".panel").get_by_role("link", name="ada", exact=True).click()

    expect(page.get_by_text("Won 0, drew 0, lost 1")).to_be_visible()
    assert fits(page)
    assert duel.rematches.get().challenger == stranger

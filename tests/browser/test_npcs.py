from playwright.sync_api import expect

from arbiter.duels.models import Seat
from arbiter.duels.services.starting import arrange_duel, seat_for
from tests.browser.playing import field, press, seal, tab, watch
from tests.cast import sheet_of


def test_a_storyteller_plays_two_npcs_and_gives_a_last_call(visit, chronicle, storyteller, ada):
    wolves = [
        Seat(name=name, team="Wolves", sheet_data={}, player=storyteller, is_npc=True)
        for name in ("Fang", "Howl")
    ]
    seats = [seat_for(sheet_of(ada, chronicle)), *wolves]
    duel = arrange_duel(chronicle=chronicle, system="toy", seats=seats)
    page = watch(visit, duel, storyteller, phone=True)

    for name, move in ("Fang", "strike"), ("Howl", "guard"):
        tab(page, "Your move")
        press(page, f"{name}: to move", role="link")
        expect(page.locator(".desk")).to_have_attribute("data-seat", name)
        field(page, "move").and_(page.locator(f"[value={move}]")).check()
        seal(page)
        expect(page.locator(".wax")).to_be_visible()
    page.locator(".duel-tools summary").click()
    press(page, "If someone does not come", role="link")
    press(page, "Give a last call")

    expect(page.locator("#table")).to_contain_text("Howl gave a last call to Ada.")
    sealed = duel.seats.exclude(orders=None).values_list("name", "orders__content")
    assert [(name, order["move"]) for name, order in sealed] == [
        ("Fang", "strike"),
        ("Howl", "guard"),
    ]

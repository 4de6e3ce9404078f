"""A storyteller reviews a held step, rules on it, and answers a dispute."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from arbiter.duels.services.disputes import raise_dispute
from tests.cast import duel_between, hearts, play


@pytest.mark.parametrize("phone", [True, False])
def test_a_held_step_is_amended_and_shown(visit, chronicle, storyteller, ada, bram, phone):
    duel = duel_between(chronicle, ada, bram, holds_for_review=True)
    raise_dispute(seat=duel.seats.first(), step=0, text="Bram began too close.")
    play(duel, Ada="strike", Bram="rest")

    page = visit(reverse("admin:index"), storyteller, phone=phone)
    page.get_by_role("link", name="Ada vs Bram").first.click()
    expect(page.locator("form.card")).to_have_count(2)
    assert min(card.bounding_box()["width"] for card in page.locator("form.card").all()) > 300
    page.get_by_role("link", name="Adjust a number").click()
    page.get_by_label("Whose").select_option("Bram")
    page.get_by_label("By how much").fill("-1")
    page.get_by_label("Reason").fill("He was off guard.")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Make this ruling").click()
    dispute = page.locator("form.card", has_text="too close")
    dispute.get_by_label("Your answer").fill("It has cost him a heart.")
    page.get_by_role("button", name="Answer and close it").click()
    expect(page.locator("form.card")).to_have_count(1)
    assert hearts(duel)["Bram"] == 3
    page.get_by_role("button", name="Show it to the players").click()

    page.wait_for_url(duel.get_absolute_url())
    assert hearts(duel)["Bram"] == 1

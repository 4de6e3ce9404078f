from playwright.sync_api import expect

from arbiter.duels.services.challenges import issue_challenge
from tests.browser.playing import press
from tests.cast import accept, member, sheet_of


def test_a_choice_outlasts_another_acceptance_and_can_be_changed(visit, chronicle, ada, bram):
    own = sheet_of(ada, chronicle)
    duel = issue_challenge(
        chronicle=chronicle, challenger=ada, system="toy", sheet=own, open_seats=3
    )
    for name in "Elder", "Younger":
        sheet_of(bram, chronicle, name=name)
    page = visit(duel.get_absolute_url(), bram, phone=True)
    team = page.get_by_label("Your team")
    page.get_by_role("radio", name="Elder").check()
    team.fill("Red")

    accept(duel, member(chronicle, "cleo"))
    expect(page.get_by_role("heading", name="Cleo", exact=True)).to_be_visible()
    expect(team).to_be_focused()
    press(page, "Accept the challenge")
    page.get_by_text("Change your character or team").click()
    expect(team).to_have_value("Red")
    team.fill("Blue")
    press(page, "Change it")

    expect(page.get_by_text("bram · Blue")).to_be_visible()
    assert duel.seats.get(player=bram).name == "Elder"

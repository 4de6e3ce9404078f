"""A storyteller invents a keyword on a phone."""

from playwright.sync_api import expect


def test_a_keyword_is_invented_in_words_tried_and_saved(visit, chronicle, storyteller):
    page = visit(f"/chronicles/{chronicle.pk}/workshop/taom/", storyteller, phone=True)
    page.get_by_role("button", name="Keyword").click()

    def field(label):
        return page.get_by_label(label, exact=True).locator("visible=true")

    field("Name").fill("Siphoning")
    field("When").select_option(label="When the spell hits")
    field("Then").select_option(label="Change a number")
    field("Which number").select_option("mana")
    field("Whose").select_option(label="The target")
    field("How").select_option(label="Subtract")
    field("Amount").fill("half the spell's strength")
    page.get_by_role("button", name="Say it back and try it").click()

    trial = page.locator("#trial")
    expect(trial).to_contain_text("take the spell's strength ÷ 2 from the mana of the opponent")
    expect(trial).to_contain_text("(Siphoning)")
    page.get_by_role("button", name="Save it").click()
    expect(page.get_by_text("“Siphoning” is saved.")).to_be_visible()

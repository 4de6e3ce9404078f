def test_the_mage_rules_draw_both_rings_once_and_bring_their_styles(db, client):
    page = client.get("/rules/mage/").text

    assert page.count('aria-label="Invoking: Prime, Forces, Fate') == 1
    assert page.count('aria-label="Banishing: Death, Time, Spirit') == 1
    assert "systems/mage/board" in page

"""A sheet that its chronicle's rules refuse still arrives in an import."""

import pytest

from arbiter.sheets.approvals import waive_approvals
from arbiter.sheets.services import update_sheet
from tests.arbiter.archives.moving import exported, imported
from tests.cast import client_of, sheet_of


@pytest.mark.parametrize("data", [{"keywords": ["Piercing", "Deleted"]}, {"keywords": {"a": [1]}}])
def test_it_is_marked_and_cannot_duel_until_it_is_mended(data, chronicle, storyteller, ada):
    sheet_of(ada, chronicle, "taom", data)

    result = imported(exported(chronicle, storyteller), storyteller)
    waive_approvals(chronicle=result.chronicle)

    result.chronicle.sheets.update(owner=storyteller)
    sheet, client = result.chronicle.sheets.get(), client_of(storyteller)
    assert (sheet.data, sheet.approved) == (data, None)
    assert "“Ada” needs repair" in result.remarks[0]
    for page in "", "edit/":
        assert "needs repair" in client.get(sheet.get_absolute_url() + page).text
    assert "needs repair" in client.get(f"/panel/sheets/sheet/{sheet.pk}/change/").text.lower()
    update_sheet(sheet=sheet, name="Ada", data={"keywords": ["Piercing"]})
    assert (sheet.needs_repair, sheet.approved) == (False, sheet.data)

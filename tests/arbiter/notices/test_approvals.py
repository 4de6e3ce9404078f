import pytest

from arbiter.chronicles.models import Definition, Role
from arbiter.sheets.approvals import approve_sheet, send_back_sheet, waive_approvals
from arbiter.sheets.services import create_sheet, delete_sheet, update_sheet
from arbiter.workshop.services import approve_definition, drop_proposal, save_definition
from tests.arbiter.notices.reading import standing
from tests.cast import client_of, member

LANCE = {"kind": "limit_breaker", "name": "Lance", "spell": "(16%)"}
WAITS = ["ada's sheet of Ash waits for your approval."]


@pytest.fixture
def colleague(chronicle):
    return member(chronicle, "merlin", Role.STORYTELLER)


@pytest.fixture
def sheet(chronicle, storyteller, colleague, ada):
    chronicle.approves_sheets = True
    chronicle.save()
    return create_sheet(chronicle=chronicle, owner=ada, system="toy", name="Ash", data={})


def test_storytellers_hear_once_of_a_sheet_that_waits(sheet, storyteller):
    update_sheet(sheet=sheet, name="Ash", data={"hearts": 2})

    assert standing(storyteller) == WAITS
    assert "Ash" in client_of(storyteller).get(storyteller.notices.get().url).text


def test_an_approval_is_told_and_other_storytellers_are_no_longer_asked(
    sheet, storyteller, colleague, ada
):
    approve_sheet(sheet=sheet, submitted_at=sheet.submitted_at, by=storyteller)

    assert (standing(ada), standing(colleague)) == (["sage approved your sheet of Ash."], [])


def test_a_sheet_that_is_sent_back_says_why_until_it_is_saved_again(sheet, storyteller, ada):
    send_back_sheet(sheet=sheet, submitted_at=sheet.submitted_at, remark="Less.", by=storyteller)
    assert standing(ada) == ["sage sent back your sheet of Ash: “Less.”"]

    update_sheet(sheet=sheet, name="Ash", data={"hearts": 2})

    assert (standing(ada), standing(storyteller)) == ([], WAITS)


def test_waiving_approval_is_told(sheet, storyteller, ada):
    waive_approvals(chronicle=sheet.chronicle)

    assert "needs no approval" in standing(ada)[0]
    assert standing(storyteller) == []


def test_a_sheet_that_is_deleted_no_longer_waits(sheet, storyteller):
    delete_sheet(sheet=sheet)

    assert standing(storyteller) == []


@pytest.fixture
def proposal(chronicle, storyteller, ada):
    definition = Definition(chronicle=chronicle, system="taom")
    return save_definition(definition=definition, content=LANCE, by=ada)


def test_a_proposal_and_its_approval_are_told(proposal, storyteller, ada):
    assert standing(storyteller) == [f"ada proposes “{proposal}” in the workshop."]

    approve_definition(definition=proposal, by=storyteller)

    assert (standing(storyteller), standing(ada)) == ([], [f"sage approved “{proposal}”."])


def test_a_proposal_that_is_turned_down_is_told_with_the_remark(proposal, storyteller, ada):
    drop_proposal(definition=proposal, by=storyteller, remark="Too strong.")

    (told,) = standing(ada)
    assert "turned down" in told
    assert "Too strong." in told
    assert standing(storyteller) == []

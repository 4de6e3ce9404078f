import pytest
from django.urls import reverse

from arbiter.duels.services.starting import arrange_duel, seat_for
from arbiter.sheets.services import create_sheet, update_sheet
from rules.core.boards import Fact
from tests.cast import client_of, sheet_of
from tests.toy import Toy


@pytest.fixture
def sheet(chronicle, ada):
    """Approved with 3 hearts, and waiting with 7."""
    sheet = create_sheet(
        chronicle=chronicle, owner=ada, system="toy", name="Luna", data={"hearts": 3}
    )
    chronicle.approves_sheets = True
    chronicle.save()
    return update_sheet(sheet=sheet, name="Luna", data={"hearts": 7})


def review(sheet):
    return reverse("admin:sheets_sheet_change", args=[sheet.pk])


def answer(storyteller, sheet, **fields):
    version = {"submitted_at": sheet.submitted_at.isoformat()}
    page = client_of(storyteller).post(review(sheet), version | fields, follow=True)
    sheet.refresh_from_db()
    return page.text


def test_others_see_the_approved_version_and_the_dashboard_says_what_changed(
    sheet, storyteller, bram
):
    assert "<dd>3</dd>" in client_of(bram).get(sheet.get_absolute_url()).text
    assert "Hearts: 3 → 7" in client_of(storyteller).get("/panel/").text


def test_an_approval_takes_effect_and_is_logged(sheet, storyteller, chronicle):
    storyteller.time_zone = "Asia/Tokyo"
    storyteller.save()

    dashboard = answer(storyteller, sheet, approve="")

    assert sheet.approved == {"hearts": 7}
    assert "Sheets to approve" not in dashboard
    assert chronicle.audit_entries.get().text == "Approved the sheet of Luna."


def test_a_version_that_the_storyteller_has_not_read_is_not_approved(sheet, storyteller, ada):
    update_sheet(sheet=ada.sheets.get(), name="Luna", data={"hearts": 9})

    assert "has changed since you opened it" in answer(storyteller, sheet, approve="")
    assert sheet.approved == {"hearts": 3}


def test_a_sheet_goes_back_with_a_remark_that_only_its_owner_reads(sheet, storyteller, ada, bram):
    assert "Tell the player what to change" in answer(storyteller, sheet, send_back="")
    answer(storyteller, sheet, send_back="", remark="Five at most.")

    assert "Five at most." in client_of(ada).get(sheet.get_absolute_url()).text
    assert "Five at most." not in client_of(bram).get(sheet.get_absolute_url()).text
    assert sheet.approved == {"hearts": 3}


def test_when_approvals_are_switched_off_nothing_is_left_waiting(sheet, storyteller, chronicle):
    settings = reverse("admin:chronicles_chronicle_change", args=[chronicle.pk])

    client_of(storyteller).post(settings, {"name": chronicle.name})

    sheet.refresh_from_db()
    assert (sheet.approved, sheet.submitted_at) == ({"hearts": 7}, None)


def test_a_storyteller_reads_no_secret_of_a_present_opponent(
    sheet, storyteller, chronicle, monkeypatch
):
    monkeypatch.setattr(Toy, "describe_sheet", lambda *_: [Fact("Hearts", "Cloaked")])
    assert "<dd>7</dd>" in client_of(storyteller).get(review(sheet)).text

    seats = [seat_for(sheet), seat_for(sheet_of(storyteller, chronicle))]
    arrange_duel(chronicle=chronicle, system="toy", seats=seats)

    page = client_of(storyteller).get(review(sheet)).text
    assert "<dd>Cloaked</dd>" in page
    assert "<td>7</td>" not in page
    assert "→ 7" not in client_of(storyteller).get("/panel/").text


def test_a_safe_zone_rests_both_versions_of_a_sheet(sheet, storyteller, chronicle, monkeypatch):
    monkeypatch.setattr(Toy, "rested", lambda _, sheet: {"hearts": sheet["hearts"] + 1})
    chosen = {"action": "rest", "_selected_action": [sheet.pk]}

    client_of(storyteller).post(reverse("admin:sheets_sheet_changelist"), chosen)

    sheet.refresh_from_db()
    assert (sheet.approved, sheet.data) == ({"hearts": 3 + 1}, {"hearts": 7 + 1})
    assert "safe zone" in chronicle.audit_entries.get().text

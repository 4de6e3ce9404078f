"""What a storyteller does with a sheet."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle
from arbiter.sheets.models import Sheet
from arbiter.sheets.signals import sheet_answered
from rules.core.refusals import Refused

_AS_PROPOSED = {
    "approved": F("data"),
    "name": Coalesce(NullIf("proposed_name", Value("")), "name"),
    "proposed_name": "",
}


@transaction.atomic
def approve_sheet(*, sheet: Sheet, submitted_at: datetime, by: User) -> None:
    """Approve a sheet. `submitted_at` names the version that the storyteller read."""
    _answer(sheet, submitted_at, **_AS_PROPOSED)
    sheet_answered.send(Sheet, sheet=sheet, by=by)
    text = _("Approved the sheet of %(name)s.") % {"name": sheet.name}
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)


@transaction.atomic
def send_back_sheet(*, sheet: Sheet, submitted_at: datetime, remark: str, by: User) -> None:
    if not remark.strip():
        raise Refused(_("Tell the player what to change."), field="remark")
    _answer(sheet, submitted_at, remark=remark)
    sheet_answered.send(Sheet, sheet=sheet, by=by, remark=remark)
    text = _("Sent back the sheet of %(name)s.") % {"name": sheet.name}
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)


def waive_approvals(*, chronicle: Chronicle) -> None:
    """Approve every waiting sheet, when a chronicle stops asking for approval."""
    sound = chronicle.sheets.filter(needs_repair=False)
    for sheet in sound.exclude(submitted_at=None, remark=""):
        sheet_answered.send(Sheet, sheet=sheet)
    sound.update(submitted_at=None, remark="", **_AS_PROPOSED)


@transaction.atomic
def rest_sheet(*, sheet: Sheet, by: User) -> bool:
    """A safe zone: drop whatever earlier duels carried over. Says whether there was anything."""
    sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update(no_key=True))
    if sheet.needs_repair:
        return False
    before = sheet.data, sheet.approved
    sheet.data = sheet.game.rested(sheet.data)
    if sheet.approved is not None:
        sheet.approved = sheet.game.rested(sheet.approved)
    if (sheet.data, sheet.approved) == before:
        return False
    sheet.save(update_fields=["data", "approved"])
    text = _("Let %(name)s rest in a safe zone.") % {"name": sheet.name}
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)
    return True


def _answer(sheet: Sheet, submitted_at: datetime, **changes: object) -> None:
    as_read = Sheet.objects.filter(pk=sheet.pk, submitted_at=submitted_at)
    if not as_read.update(submitted_at=None, **changes):
        raise Refused(_("This sheet has changed since you opened it. Read it again."))

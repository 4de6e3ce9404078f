"""Characters that belong to the chronicle."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.sheets.models import Sheet
from rules.core.refusals import Refused


@transaction.atomic
def make_npc(*, sheet: Sheet, by: User) -> None:
    """Give the chronicle a storyteller's own character, or one that nobody keeps."""
    sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update(no_key=True))
    if sheet.is_npc:
        return
    if sheet.owner_id not in (None, by.pk):
        raise Refused(_("This character belongs to a player."))
    sheet.is_npc, sheet.owner, sheet.submitted_at, sheet.remark = True, None, None, ""
    sheet.name, sheet.proposed_name = sheet.proposed_name or sheet.name, ""
    if not sheet.needs_repair:
        sheet.approved = sheet.data
    sheet.save()
    text = _("Made %(name)s an NPC of the chronicle.") % {"name": sheet.name}
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)

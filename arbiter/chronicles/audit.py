"""The log of everything that a chronicle's storytellers did."""

from arbiter.accounts.models import User
from arbiter.chronicles.models import AuditEntry, Chronicle


def record_audit_entry(*, chronicle: Chronicle, by: User | None, text: str) -> AuditEntry:
    """Add a line to a chronicle's audit log.

    Every storyteller of the chronicle can read `text`, so it must hold no secret.
    """
    return chronicle.audit_entries.create(by=by, text=text)

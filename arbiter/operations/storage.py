"""Whether the database can still be written to, and whether the secret key has been kept."""

import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.cache import caches
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.operations.findings import Finding, Verdict

MIN_FREE_MEGABYTES = 10
FAILURE_COUNTS_FOR = 60  # seconds
SQLITE_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
POSTGRESQL_ERRORS = ("53100", "25006")  # disk_full, read_only_sql_transaction


def free_megabytes() -> int | None:
    """The free space on the SQLite file's disk. None for PostgreSQL, whose disk is elsewhere."""
    if connection.vendor != "sqlite":
        return None
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free // 10**6


def is_write_failure(error: BaseException) -> bool:
    cause = error.__cause__
    is_sqlites = getattr(cause, "sqlite_errorname", "").startswith(SQLITE_ERRORS)
    return is_sqlites or getattr(cause, "sqlstate", "") in POSTGRESQL_ERRORS


def record_write_failure() -> None:
    caches["metrics"].set("write-failed", True, FAILURE_COUNTS_FOR)


def can_write() -> bool:
    free = free_megabytes()
    has_room = free is None or free >= MIN_FREE_MEGABYTES
    return has_room and not caches["metrics"].get("write-failed")


def changed_key() -> Finding | None:
    """A warning if the newest session was signed with another secret key than today's."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).order_by("expire_date")
    if (newest := live.last()) is None:
        return None
    try:
        signing.loads(newest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        text = _(
            "The secret key is not the one that this site had, so everyone has been signed out. "
            "To undo that, put the old one back in %(place)s. Every backup holds it."
        )
        place = settings.SECRET_KEY_FILE or "SECRET_KEY"
        return Finding(text % {"place": place}, verdict=Verdict.WARNING)
    return None

"""Imports an uploaded chronicle in a task, since a long one outlasts any proxy's patience."""

import time
from datetime import timedelta
from io import BytesIO
from typing import IO, Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.archives.chronicle.importing import import_chronicle
from arbiter.archives.chronicle.reading import read_upload
from arbiter.archives.models import ChronicleImport
from arbiter.broadcasts import nudge
from arbiter.chronicles.models import Chronicle
from arbiter.queueing import queue_after_commit
from rules.core.refusals import Refused

Status = ChronicleImport.Status

GIVE_UP_AFTER = timedelta(minutes=10)  # with no progress
KEEP_FOR = timedelta(days=1)
REPORT_EVERY = 1  # second
PAUSE = 0.02  # seconds between parts, in which players can have SQLite's one lock


@transaction.atomic
def queue_import(*, stream: IO[bytes], owner: User) -> None:
    ChronicleImport.objects.filter(owner=owner, status__in=[Status.DONE, Status.FAILED]).delete()
    job, is_new = ChronicleImport.objects.get_or_create(
        owner=owner, defaults={"content": read_upload(stream)}
    )
    if not is_new:
        raise Refused(_("Your last file is still being imported. Wait until it is done."))
    queue_after_commit("arbiter.archives.tasks.run_import", job.pk)


def run_import(*, import_id: int) -> None:
    """Import an uploaded chronicle, unless a worker has taken it or another import is running.

    The sweep comes back for one that had to wait.
    """
    if not _take(import_id):
        return
    job, reported = ChronicleImport.objects.get(pk=import_id), 0.0
    _update(job, content=b"")

    def report(chronicle: Chronicle, done: int, total: int) -> None:
        nonlocal reported
        if not done or time.monotonic() - reported >= REPORT_EVERY:
            reported = time.monotonic()
            _update(job, chronicle=chronicle, parts_done=done, parts=total)
        time.sleep(PAUSE)

    try:
        result = import_chronicle(stream=BytesIO(job.content), owner=job.owner, on_progress=report)
    except Refused as refused:
        _update(job, status=Status.FAILED, remarks=[str(refused)])
    except Exception:
        _give_up(job)
        raise
    else:
        _update(job, status=Status.DONE, members=result.members, remarks=result.remarks)


def sweep_imports() -> None:
    """Fails an import whose worker has died, starts the next, and forgets old ones."""
    jobs, now = ChronicleImport.objects.defer("content"), timezone.now()
    for job in jobs.filter(status=Status.RUNNING, changed_at__lte=now - GIVE_UP_AFTER):
        _give_up(job)
    jobs.exclude(status=Status.WAITING).filter(changed_at__lte=now - KEEP_FOR).delete()
    if waiting := jobs.filter(status=Status.WAITING).order_by("pk").first():
        queue_after_commit("arbiter.archives.tasks.run_import", waiting.pk)


def _take(import_id: int) -> bool:
    waiting = ChronicleImport.objects.filter(pk=import_id, status=Status.WAITING)
    try:
        with transaction.atomic():
            return bool(waiting.update(status=Status.RUNNING, changed_at=timezone.now()))
    except IntegrityError:
        return False


def _give_up(job: ChronicleImport) -> None:
    why = _("The import was cut short by a fault or a restart of the site. Please try again.")
    _update(job, status=Status.FAILED, remarks=[why])


def _update(job: ChronicleImport, **fields: Any) -> None:
    ChronicleImport.objects.filter(pk=job.pk).update(**fields, changed_at=timezone.now())
    nudge(job.topic)

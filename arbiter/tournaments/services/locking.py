from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.broadcasts import nudge
from arbiter.chronicles.audit import record_audit_entry
from arbiter.tournaments.models import Tournament
from rules.core.refusals import Refused


class StalePreview(Refused):
    """What was previewed is no longer what would happen."""


@contextmanager
def locked(tournament_id: int, *, seen: int | None = None) -> Iterator[Tournament]:
    """The tournament, which nobody else can change until the block ends and its page is nudged.

    `seen` is the revision that a preview was made from.
    """
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        if seen is not None and seen != tournament.revision:
            raise StalePreview(
                _("The tournament has moved on since the preview. Look at it again.")
            )
        yield tournament
        nudge(tournament.topic)


def log(tournament: Tournament, by: User | None, text: str) -> None:
    record_audit_entry(chronicle=tournament.chronicle, by=by, text=f"{tournament}: {text}")

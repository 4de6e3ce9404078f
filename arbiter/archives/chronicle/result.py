"""The result of importing a chronicle file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from arbiter.clocks.models import Pace
from arbiter.duels.models import Duel
from arbiter.sheets.models import Sheet
from arbiter.tournaments.models import Tournament
from rules.core.refusals import Refused


@dataclass
class ImportResult:
    """The rows that an import has made, by their ids in the file, and remarks for its owner."""

    chronicle: Chronicle
    sheets: dict[int, Sheet] = field(default_factory=dict)
    paces: dict[int, Pace] = field(default_factory=dict)
    duels: dict[int, Duel] = field(default_factory=dict)
    tournaments: list[Tournament] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @contextmanager
    def skipping_refusals(self, name: str) -> Iterator[None]:
        """Undo a block that is refused, note that `name` was left out, and go on."""
        try:
            with transaction.atomic():
                yield
        except Refused as refused:
            self.note_left_out(name, refused)

    def note_left_out(self, name: str, refused: Refused) -> None:
        remark = _("“%(name)s” was left out. %(why)s")
        self.remarks.append(remark % {"name": name, "why": refused})

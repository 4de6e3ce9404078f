"""Everything that a duel starts from."""

import unicodedata
from typing import Any

from rules.core.codec import Value

MAX_NAME_LENGTH = 60


def normalised(name: str) -> str:
    """The name with single spaces, and each accented letter as one character."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def folded(name: str) -> str:
    """A name's form for comparing: the same whatever its case, spacing or encoding of accents."""
    return normalised(name).casefold()


class Entrant(Value, frozen=True):
    name: str
    sheet: dict[str, Any] = {}
    team: str = ""

    @property
    def side(self) -> str:
        return self.team or self.name


class Setup(Value, frozen=True):
    """All that a duel starts from: its seats, its options and the chronicle's own definitions.

    In a script, `deck` fixes the first cards that are dealt.
    """

    seats: tuple[Entrant, ...]
    options: dict[str, Any] = {}
    definitions: tuple[dict[str, Any], ...] = ()
    deck: tuple[str, ...] = ()

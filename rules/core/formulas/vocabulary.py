"""The names that a formula may use."""

import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

from rules.core.formulas.nodes import Name

_PLAIN = str.maketrans({"’": "'", "‘": "'", "−": "-", "–": "-", "—": "-", "_": " "})


def plain(text: str) -> str:
    """The same for every way to type it: case, spacing, curly quotes and long dashes."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).casefold().split())


class Vocabulary:
    """Each phrase that may be typed, with the name that it stands for."""

    def __init__(self, phrases: Mapping[str, Name]) -> None:
        self._names = {plain(phrase): name for phrase, name in phrases.items()}
        self._longest = max(map(len, self._names), default=0)

    @classmethod
    def of(cls, *names: str) -> "Vocabulary":
        """Names that are their own keys."""
        return cls({name: Name(name, name) for name in names})

    def match(self, text: str, start: int) -> tuple[Name, int] | None:
        """The longest name at this place in plain text, and where it ends."""
        for end in range(min(len(text), start + self._longest), start, -1):
            if not text[end : end + 1].isalnum() and (name := self._names.get(text[start:end])):
                return name, end
        return None

    def nearest(self, phrase: str) -> str | None:
        return next(iter(get_close_matches(phrase, self._names, n=1, cutoff=0.7)), None)

"""The names that a formula may use."""

from collections.abc import Mapping

from rules.core import spelling
from rules.core.formulas.nodes import Name

MAX_COMPARED = 2_000

_PLAIN = str.maketrans({"½": ".5", "−": "-", "–": "-", "—": "-", "_": " "})


def plain(text: str) -> str:
    """Text in its form for comparing: lower case, single spaces, plain quotes and dashes."""
    return spelling.plain(text.translate(_PLAIN)).casefold()


class Vocabulary:
    """Each phrase that may be typed, with the name that it stands for."""

    def __init__(self, phrases: Mapping[str, Name]) -> None:
        self._spelt = {plain(phrase): phrase for phrase in reversed(list(phrases))}
        self._names = {key: phrases[phrase] for key, phrase in self._spelt.items()}
        self._longest = max(map(len, self._names), default=0)

    @classmethod
    def of(cls, *names: str) -> "Vocabulary":
        """A vocabulary in which each name is its own key."""
        return cls({name: Name(name, name) for name in names})

    def match(self, text: str, start: int) -> tuple[Name, int] | None:
        """The longest name at this place in plain text, and where it ends."""
        for end in range(min(len(text), start + self._longest), start, -1):
            if not text[end : end + 1].isalnum() and (name := self._names.get(text[start:end])):
                return name, end
        return None

    def nearest(self, phrase: str) -> str | None:
        alike = [key for key in self._names if key[:1] == phrase[:1] or key[-1:] == phrase[-1:]]
        return spelling.nearest(phrase, (self._spelt[key] for key in alike[:MAX_COMPARED]))

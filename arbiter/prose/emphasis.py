"""Decides whether a run of `*`, `_` or `~` may open or close emphasis, much as CommonMark does."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Delimiter:
    length: int
    can_open: bool
    can_close: bool

    def closes(self, opener: "Delimiter") -> bool:
        """Whether this delimiter ends the emphasis that `opener` began.

        CommonMark's rule of three: in `*a**b**c*`, the first `**` opens and does not close.
        """
        is_ambiguous = self.can_open or opener.can_close
        clashes = (self.length + opener.length) % 3 == 0 and self.length % 3 != 0
        return self.can_close and not (is_ambiguous and clashes)


def delimiter(before: str, run: str, after: str) -> Delimiter:
    """Whether a run of `*` or `_` can open emphasis, close it, or both.

    `before` and `after` are the characters beside the run, or a space at the end of a line.
    """
    is_in_a_word = _is_letter(before) and _is_letter(after)
    if (run[0] == "_" and is_in_a_word) or (before.isdigit() and after.isdigit()):
        return Delimiter(len(run), can_open=False, can_close=False)  # snake_case_name, 5*3*2
    return Delimiter(len(run), _leans(after, before), _leans(before, after))


def _leans(towards: str, away_from: str) -> bool:
    return not towards.isspace() and (_is_letter(towards) or not _is_letter(away_from))


def _is_letter(character: str) -> bool:
    """Whether a character is part of a word.

    Chinese and Japanese put no space beside a mark, so their letters do not count.
    """
    is_letter = unicodedata.category(character)[0] in "LMN"
    return is_letter and unicodedata.east_asian_width(character) != "W"

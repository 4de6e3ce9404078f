"""Removes the characters that nobody can see."""

import re

# Control codes, zero-width spaces, and the marks that would reverse the text around them.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff"
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def one_line(text: str) -> str:
    """The visible text, with single spaces between its words."""
    return " ".join(visible(text).split())

"""A forum post without its BBCode or Markdown."""

import html
import re

from rules.core.refusals import Refused
from rules.core.spelling import plain

MAX_LENGTH = 60_000  # the longest post that phpBB takes
MAX_NOTES = 40
MAX_QUOTED = 300

_OPTION = r"(?:[= :][^\[\]\n]{0,300})?"  # phpBB stores [b] as [b:1a2b3c]
_PICTURE = re.compile(rf"\[img{_OPTION}][^\[\n]{{0,500}}\[/img]", re.I)
_BREAK = re.compile(
    rf"\[/?(?:hr|br|list|quote|hider|spoiler|table|tr|row|h[1-6]|center|code){_OPTION}]|<br ?/?>",
    re.I,
)
_BULLET = re.compile(r"\[(?:\*|li)]", re.I)
_CELL_END = re.compile(r"\[/(?:td|th|cell)]", re.I)
_TAG = re.compile(
    r"\[/?(?:[bius*]|li|td|th|cell|url|colou?r|size|font|left|right|align|justify|indent|su[bp])"
    rf"{_OPTION}]",
    re.I,
)
_SQUARE = re.compile(r"\[(\d{1,3} ?%[^\[\]\n]{0,300})]")  # a spell's brackets
_EMPHASIS = re.compile(r"(?<!\\)(?:\*\*|__|~~|`)")
_ITALICS = re.compile(r"(?<![\w\\])([*_])(?=\w)([^*_\n]{1,300})(?<![\s\\])\1(?!\w)")
_WRAPPED = re.compile(r"(\([^()\r\n]{0,300},)[^\S\n]{0,9}\n")  # inside a spell's brackets
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_ENTITY = re.compile(r"&#?\w{1,8};")
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


def checked(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refused(f"That is too long: paste {MAX_LENGTH:,} characters at most.")
    return _UNSEEN.sub("", text)


def lines_of(text: str) -> list[str]:
    """The lines that hold something. A table's cells are parted by |, and a bullet is a dash."""
    for pattern, replacement in (
        (_PICTURE, ""),
        (_BREAK, "\n"),
        (_BULLET, "\n- "),
        (_CELL_END, " | "),
        (_TAG, ""),
        (_SQUARE, r"(\1)"),
        (_EMPHASIS, ""),
        (_ITALICS, r"\2"),
        (_WRAPPED, r"\1 "),
        (_ESCAPED, r"\1"),
    ):
        text = pattern.sub(replacement, text)
    text = _UNSEEN.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    lines = (plain(line).lstrip("#> ").strip("| ") for line in text.splitlines())
    return [line for line in lines if says_something(line)]


def says_something(text: str) -> bool:
    return any(character.isalnum() for character in text)


def quoted(text: str) -> str:
    return f"“{text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + '…'}”"


def abridged(notes: list[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(notes))
    more = [f"And {len(distinct) - MAX_NOTES} more."] if len(distinct) > MAX_NOTES else []
    return (*distinct[:MAX_NOTES], *more)

"""Reduces a character sheet that was copied from a forum post to its plain words."""

import html
import re
import unicodedata

from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH

MAX_PASTE_LENGTH = 30_000

_BREAKS = re.compile(
    r"\[(?:br|hr|\*|/?(?:li|tr|list|table|h[1-6]))(?:=[^\]\n]{0,80})?\]"
    r"|</?(?:br|hr|p|div|li|tr|h[1-6])\b[^<>\n]{0,200}>",
    re.I,
)
_CELLS = re.compile(r"\[/?t[dh]\]|</?t[dh]>|[|\t]", re.I)
_TAGS = re.compile(
    r"\[img[^\]\n]{0,80}\][^\[\n]{0,300}\[/img\]"
    r"|\[/?(?:[bius]|color|size|font|center|left|right|indent|quote|code|spoiler|hider|url|sub|sup"
    r"|[ou]l)(?:[= ][^\]\n]{0,200})?\]"
    r"|</?[a-z]{1,10}(?: [^<>\n]{0,200})?>|[*_`~\\\u200b\ufeff]",
    re.I,
)
_BULLET = re.compile(r"^(?:[#>•·▪–—+=-]+ *|\d{1,2}[.)] )+")
_TITLE = re.compile(r"(?:my |the )?(?:character|npc)? ?(?:sheet|stats|stat ?block)?", re.I)
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")


def plain_lines(text: str) -> list[str]:
    """The text's lines without BBCode, Markdown, HTML or bullets, and with single spaces."""
    if len(text) > MAX_PASTE_LENGTH:
        raise Refused(f"A pasted sheet may be {MAX_PASTE_LENGTH:,} characters long at most.")
    text = _TAGS.sub("", _CELLS.sub(" ", _BREAKS.sub("\n", text)))
    lines = unicodedata.normalize("NFC", html.unescape(text)).splitlines()
    return [_BULLET.sub("", " ".join(line.split())) for line in lines]


def outside_brackets(text: str) -> str:
    """The text with "#" over all that stands in brackets, so that each index still fits."""
    for _ in range(3):
        text = _BRACKETS.sub(lambda found: "#" * len(found[0]), text)
    return text


def name_among(lines: list[str]) -> str:
    """The first of a sheet's opening lines that could be its character's name."""
    names = (line.strip(" :;,.–—-") for line in lines)
    likely = (name for name in names if len(name) <= MAX_NAME_LENGTH and ":" not in name)
    return next((name for name in likely if not _TITLE.fullmatch(name)), "")

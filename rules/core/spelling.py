"""Looking up a name as a player typed it, and suggesting one when there is no match."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from rules.core.setup import MAX_NAME_LENGTH

_PLAIN = str.maketrans("‘’“”", "''\"\"", "\u200b\ufeff")


def plain(text: str) -> str:
    """The text with straight quotes, single spaces and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return " ".join(text.split())


def key(name: str) -> str:
    """What two spellings of one name have in common: "Follow-Up" and "follow up" share a key."""
    return plain(name).casefold().replace(" ", "").replace("-", "").replace("_", "")


def find(name: str, among: Iterable[str]) -> str | None:
    """The proper spelling of a name. An exact match wins over a loose one."""
    names = list(among)
    if name in names:
        return name
    wanted = key(name)
    return next((each for each in names if key(each) == wanted), None)


def nearest(name: str, among: Iterable[str]) -> str | None:
    """The known name that a misspelt one most likely means, if any is near."""
    names = {key(each): each for each in among}
    near = get_close_matches(key(name[:MAX_NAME_LENGTH]), names, n=1, cutoff=0.7)
    return names[near[0]] if near else None


def suggest(name: str, among: Iterable[str]) -> str:
    """A sentence to follow "There is no such thing.", or "" if no known name is near."""
    near = nearest(name, among)
    return f" Did you mean {near}?" if near else ""

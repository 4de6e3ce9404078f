"""The labels that the lines of a combat sheet start with: "Ward % remaining:"."""

import re
from collections.abc import Iterator
from itertools import chain

from rules.core.setup import MAX_NAME_LENGTH

LISTS = ("keywords", "special", "spellbook", "weapons")
ORNAMENTS = "~=*-–— "  # around a name

_LABELS = {
    "name": r"(?:character )?name",
    "nature": r"(?:mana )?(?:nature|element)(?:/element)?",
    "pool": r"(?:mana )?pool",
    "ward": r"ward ?%?(?: ?remaining)?",
    "mana": r"mana ?%?(?: ?remaining)?",
    "handicap": r"handicap",
    "keywords": r"(?:available )?keywords?(?: available)?",
    "special": r"specials?|items?|inventory|abilit(?:y|ies)|class|limit breakers?"
    r"|boss abilit(?:y|ies)",
    "spellbook": r"spell ?book|spells",
    "weapons": r"weapons?",
    "mood": r"mood",
    "cell": r"cell|position",
    "dispel_cooldown": r"dispel cooldown",
}
_ANY_LABEL = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
LABELLED = re.compile(rf"(?:{_ANY_LABEL})(?: ?[:=|][:| ]*| [-–—] | (?=[\d.])|$)", re.I)
# As in "Ward: 25 | Mana: 100".
_NEXT_LABEL = re.compile(rf" ?[|;,•] ?(?=(?:{'|'.join(_LABELS.values())}) ?:)", re.I)
_BULLETED = re.compile(r"[-*•] ?|\d\d?[.)] ")
EXPLAINED = re.compile(r"(.{1,80}?)(?: ?[-–—] |: )")
_SHEET_TITLE = re.compile(
    r"(?:'s)?\W*\b(?:taom )?(?:(?:combat|character) sheet|sheet|cs)\b\W*", re.I
)
_PARTICLES = re.compile(r"of|the|de[nlr]?|d[aiou]|l[ae]|v[ao]n|bin|ibn|al|no")


def name_among(lines: list[str]) -> str:
    """The character's name, among a sheet's title, mottoes and epithets: the first likeliest."""
    untitled = (_SHEET_TITLE.sub("", line).strip(ORNAMENTS) for line in lines)
    names = [each for each in untitled if 0 < len(each) <= MAX_NAME_LENGTH and ":" not in each]
    return min(names, key=_unlikeness, default="")


def _unlikeness(line: str) -> int:
    words = [word for word in line.split() if not _PARTICLES.fullmatch(word)]
    return sum(
        (
            line[0] in "\"'(",
            line[-1] in ".!?…",
            any(word[0].islower() for word in words[1:]),
            len(words) > 4,
            line.startswith("The "),
        )
    )


def labelled(lines: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each line's label and value. A list may go on under its label, or after a comma."""
    open_list = ""
    for line in chain.from_iterable(map(_NEXT_LABEL.split, lines)):
        bullet = _BULLETED.match(line)
        line = line[bullet.end() :] if bullet else line
        if match := LABELLED.match(line):
            label, value = str(match.lastgroup), line[match.end() :]
            open_list = label if label in LISTS and value[-1:] in ("", ",") else ""
            yield label, value, line
        else:
            yield open_list if not EXPLAINED.match(line) or "(" in line else "", line, line

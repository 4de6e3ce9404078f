"""Parts a pasted character sheet into its rules and its profile."""

import json
import re
from collections import defaultdict
from contextlib import suppress

from arbiter.prose import read_colour
from arbiter.sheets.profiles import Profile
from rules.core.pasted import MAX_PASTE_LENGTH, plain_lines

# Headings of a field, which are dropped, and details within one, which are kept.
_HEADINGS = {
    "appearance": r"(?:physical )?(?:appearance|description)|looks",
    "history": r"history|background|back ?story|bio(?:graphy)?",
    "portrait_credit": r"face ?claim|play ?by|art(?:ist| by)?|(?:art|image|portrait) credits?",
    "colour": r"(?:speech|text|dialog(?:ue)?|font) colou?r",
}
_DETAILS = {
    "appearance": r"age|gender|sex|pronouns|height|weight|build|(?:eyes?|hair)(?: colou?r)?"
    r"|clothing|attire",
    "history": r"personality|occupation|likes|dislikes|family|birthplace|motivation|quote",
}
_PROSE_FIELDS = ("appearance", "history")
_MARKS = r"(?:\[[^\]]{1,40}\]|[\s*_#>•=-]){0,20}"
_CLOSING = r"(?:\[/\w{1,10}\]|[*_]{1,3}){0,4}"
_LABELS = [
    (
        field,
        is_heading,
        re.compile(rf"{_MARKS}(?:{words}){_CLOSING} ?(?::{_CLOSING}|[ #=]*$)", re.I),
    )
    for is_heading, table in ((True, _HEADINGS), (False, _DETAILS))
    for field, words in table.items()
]
_LABELLED = re.compile(r"[^.!?,\"“]{1,40}(?::| [-–—] )")
_SENTENCE_END = re.compile(r"[.!?…][\"”’')]*$")
_NUMBERS = re.compile(r"[\d%●•]")
MIN_WORDS_OF_PROSE = 12  # in a line under no heading


def split_profile(text: str) -> tuple[str, Profile]:
    """The lines for the game to read, and the profile that the others make."""
    if text.lstrip().startswith("{"):
        return text, _of_export(text)
    if len(text) > MAX_PASTE_LENGTH:
        return text, Profile()
    rules: list[str] = []
    found: defaultdict[str, list[str]] = defaultdict(list)
    section = ""  # the field whose heading the last lines stood under
    for line in text.splitlines():
        plain = " ".join(plain_lines(line)).strip()
        if labelled := _labelled(line):
            field, words = labelled
            found[field].append(words)
            section = field if field in _PROSE_FIELDS or not words else ""
        elif section and (not plain or _goes_on(plain, is_first=not any(found[section]))):
            found[section].append(line)
        elif _is_story(plain):
            section = "history"
            found[section] += ["", line]
        else:
            section = ""
            rules.append(line)
    parts = {field: "\n".join(lines).strip() for field, lines in found.items()}
    credit, colour = (
        " ".join(plain_lines(parts.pop(field, ""))) for field in ("portrait_credit", "colour")
    )
    return "\n".join(rules), Profile(**parts, portrait_credit=credit, colour=read_colour(colour))


def _labelled(line: str) -> tuple[str, str] | None:
    """The field that a line's label names, and what the line adds to it."""
    for field, is_heading, label in _LABELS:
        if match := label.match(line):
            return field, (line[match.end() :] if is_heading else line).strip()
    return None


def _goes_on(plain: str, *, is_first: bool) -> bool:
    """Whether a line under a heading is more of its text, and not the next of the rules."""
    if _LABELLED.match(plain):
        return False
    is_sentence = bool(_SENTENCE_END.search(plain)) and len(plain.split()) > 3
    return is_sentence or (not _NUMBERS.search(plain) and (is_first or len(plain.split()) > 7))


def _is_story(plain: str) -> bool:
    is_long = len(plain.split()) >= MIN_WORDS_OF_PROSE and bool(_SENTENCE_END.search(plain))
    return is_long and not (plain[0].islower() or _LABELLED.match(plain) or _NUMBERS.search(plain))


def _of_export(text: str) -> Profile:
    """Character builders keep these two beside the rules. The game's reader reports bad JSON."""
    with suppress(ValueError, RecursionError):
        parts = (json.loads(text).get(key) for key in ("description", "background"))
        return Profile(*(part if isinstance(part, str) else "" for part in parts))
    return Profile()

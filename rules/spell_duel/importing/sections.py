"""Splits a pasted stat block at its labels: "Attributes:", "Skills:", "Parry 5"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.pasted import outside_brackets
from rules.spell_duel.spelling import letters

MAX_WORDS = 5  # in an entry of a list; a longer one is a sentence

_STORY = re.compile(r"background|history|bio|description|appearance|personality|notes?\b", re.I)
_DESCRIBED = re.compile(r"[^:]*(?=:)|[^,;:]{1,60}?(?= [–—-] )")
_EDGE_WITH_A_LABEL = re.compile(r"\w (?:weapon|power|skill) ?:$", re.I)  # "Trademark Weapon: staff"
_SINGLE = (
    *("name", "rank", "background", "arcane_skill", "trappings"),
    *("power_points", "toughness", "parry", "bennies", "unused"),
)
_LABELS = {
    "name": "name|character name|character",
    "rank": "rank",
    "attributes": "attributes?",
    "skills": "skills?",
    "edges": "edges?|edges (?:and|&) hindrances",
    "hindrances": "hind(?:e)?rances?",
    "powers": "powers?|spells|known powers|powers known",
    "gear": "gear|equipment|weapons?|armou?r|inventory",
    "abilities": "special abilities|abilities",
    "background": "arcane background",
    "arcane_skill": "arcane skill",
    "trappings": "trappings?",
    "power_points": "power ?points|pps?",
    "toughness": "toughness",
    "parry": "parry",
    "bennies": "bennies",
    "unused": "pace|charisma|size|race|ancestry|languages?|advances|experience|xp|wealth|"
    "derived(?: stats| statistics| traits)?",
}
_NUMBERED = "|".join(_LABELS[name] for name in ("power_points", "toughness", "parry", "bennies"))
# These two are also the names of Edges, so on a line of their own they are no heading.
_HEADINGS = "|".join(_LABELS[n] for n in _LABELS if n not in ("power_points", "background"))
_ANY = "|".join(f"(?:{pattern})" for pattern in _LABELS.values())
# Brackets are masked with "#". A label needs a colon, unless a number follows or it starts a line.
_LABEL = re.compile(
    rf"(?<![\w'’])(?P<a>{_ANY}) ?(?P<aside>#*) ?[:=]"
    rf"|(?<![\w'’])(?P<b>{_NUMBERED}|pace|charisma|size)[\s,;–—-]{{1,3}}"
    r"(?=[-+]?\d)(?!\d+ ?(?:pp|power)\b)"
    rf"|^(?P<c>{_HEADINGS})(?: ?(?P<own>#*) ?$| ?[,;–—-] ?)"
    r"|^(?P<d>attributes|skills|edges|hindrances|powers|gear|rank) (?!#)",
    re.I | re.M,
)


class Sections(NamedTuple):
    opening: list[str]  # the lines before the first label
    texts: dict[str, str]  # by the keys of `_LABELS`
    asides: dict[str, str]  # what a label has in brackets: "Powers (15 PP):"
    unread: list[str]


def split_sections(lines: list[str]) -> Sections:
    text = "\n".join(lines)
    labels = list(_labels(outside_brackets(text)))
    starts = [*(label.start() for label in labels), len(text)]
    texts: dict[str, str] = defaultdict(str)
    asides, unread = {}, []
    for label, end in zip(labels, starts[1:], strict=True):
        name = _name(label)
        asides[name] = text[slice(*label.span("aside" if label["a"] else "own"))]
        own, rest = _own_lines(text[label.end() : end], is_list=name not in _SINGLE)
        texts[name] += f"{own}\n"
        unread += rest
    return Sections(text[: starts[0]].splitlines(), texts, asides, unread)


def described_name(line: str) -> str:
    """The name in "Bolt: a dart of fire" or "Quick - redraws low cards". Otherwise ""."""
    found = _DESCRIBED.match(outside_brackets(line))
    return line[: found.end()].strip(" .;") if found else ""


def _labels(text: str) -> Iterator[re.Match[str]]:
    last = None
    for label in _LABEL.finditer(text):
        edges = text[last.end() : label.start()] if last and _name(last) == "edges" else None
        if edges is None or not _is_an_edge(label, edges):
            last = label
            yield label


def _is_an_edge(label: re.Match[str], edges: str) -> bool:
    """Whether a label goes on with a list of Edges, as "Arcane Background: Magic" may."""
    if _name(label) == "background":
        own_line, line_break, _ = edges.partition("\n")
        return not (line_break and letters(own_line))
    return bool(_EDGE_WITH_A_LABEL.search(edges[-20:] + label[0]))


def _name(label: re.Match[str]) -> str:
    written = label["a"] or label["b"] or label["c"] or label["d"]
    return next(name for name, words in _LABELS.items() if re.fullmatch(words, written, re.I))


def _own_lines(text: str, *, is_list: bool) -> tuple[str, list[str]]:
    """What belongs to a label, and the lines after it that are only story or other notes."""
    lines = [line.strip() for line in text.split("\n")]
    is_heading = not letters(lines[0])
    lines = [line for line in lines if letters(line)]
    kept = min(len(lines), 1)
    while is_list and kept < len(lines) and _goes_on(lines[:kept], lines[kept], is_heading):
        kept += 1
    return "\n".join(lines[:kept]), lines[kept:]


def _goes_on(before: list[str], line: str, is_heading: bool) -> bool:
    last = before[-1]
    if last.endswith((",", ";")) or last.count("(") > last.count(")"):
        return True
    bare = outside_brackets(line)
    if ":" in bare:  # under a heading, "Bolt: a dart of fire" is an entry
        return is_heading and not _STORY.match(bare)
    if is_heading and 0 < len(described_name(line).split()) <= MAX_WORDS:
        return True
    return all(len(item.split()) <= MAX_WORDS for item in re.split("[,;]", bare)) and not (
        last.endswith(".") and not is_heading
    )

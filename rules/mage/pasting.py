"""Reads a sheet that was pasted from a post, with its traits in numbers or in dots."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.codec import Json
from rules.core.parts import Reader, Reading
from rules.core.pasted import MAX_PASTE_LENGTH, name_among, outside_brackets, plain_lines
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.spelling import suggest
from rules.core.wording import listing
from rules.mage.arcana import Arcanum
from rules.mage.sheets import read_sheet, write_sheet
from rules.mage.state import View

MAX_UNUSED_NAMED = 12

_ARCANA = tuple(arcanum.value for arcanum in Arcanum)
_TRAITS = ("Gnosis", "Presence", "Composure", "Resolve", "Intimidation", "Mana", "Willpower")
_SPELLINGS = {
    **{"Force": "Forces", "Intimidate": "Intimidation", "Wp": "Willpower"},
    **{"Pre": "Presence", "Com": "Composure", "Res": "Resolve"},
}
_FAMILIAR = ("Man", "Int")  # short for Manipulation and Intelligence, and no slip for Mana
_HEADINGS = r"arcana|arcanum|attributes?|skills?|traits|advantages|mental|physical|social"

_FULL, _EMPTY = "●•⬤⚫◉∙·■◆★☒", "○◦⚪◯□☐◇☆"
# Asterisks are dots where Markdown would not take them for emphasis: "Forces ***".
_ASTERISKS = re.compile(r"(?<=[\w:*\]][ \t])(?:\\?\*){1,10}(?=[ \t]*(?:$|[,;|/\[])|[ \t]+\w)", re.M)
_BOXES = re.compile(r"(?:\[[ x_]?\] ?){2,20}", re.I)
_DOTS = rf"[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}])*|\b(?:o{{1,10}}|x{{1,10}}o{{0,9}})\b"
_VALUE = rf"\d{{1,3}}(?: ?/ ?\d{{1,3}})?(?!\w)|{_DOTS}"
_WORDS = r"[^\W\d]{2,20}(?: (?![ox]+\b)[^\W\d]{1,20}){0,3}"
_RATING = re.compile(rf"\b(?P<name>{_WORDS})[ :=#\",;.–—-]*?(?P<value>{_VALUE})", re.I)
_VALUE_FIRST = re.compile(r"(^|[:,;] ?)(\d{1,2}) (?:dots? (?:in|of) )?([^\W\d]+)(?=[,;.]|$)")
_BRACKETED_VALUE = re.compile(rf"(?<=[^\W\d]) ?[(\[] ?({_VALUE}) ?[)\]]", re.I)
_SPELL_LIST = re.compile(r"(?:rotes?|praxes|praxis|spells|attainments?|active spells)\b", re.I)
_OTHER_LIST = re.compile(rf"(?:{_HEADINGS}|merits|gnosis)\b", re.I)
_NAME = re.compile(r"(shadow name|(?:character )?name) ?[:=] ?(.+?)(?=[;,]| \w+:|$)", re.I)
_MANA_PER_TURN = re.compile(r"mana ?/ ?(?:per )?turn\W*(\d+) ?/ ?\d+", re.I)


class _Rating(NamedTuple):
    name: str
    value: int
    full: int  # the 12 of "8/12"; otherwise the same as `value`


class SheetReader(Reader[View]):
    sheet_hint = "a sheet from a post, in numbers or dots (“Gnosis 3, Forces ●●●, Prime ●●”)"

    def recognises(self, text: str) -> bool:
        names = {rating.name for rating in _ratings(_lines(text[: MAX_PASTE_LENGTH // 2]))}
        return "Gnosis" in names and not names.isdisjoint(_ARCANA)

    def sheet(self, text: str, definitions: Sequence[Json]) -> Reading:
        lines = _lines(text)
        ratings = list(_ratings(lines))
        kept: dict[str, _Rating] = {}
        for rating in ratings:
            kept.setdefault(rating.name, rating)
        if kept.keys().isdisjoint(_ARCANA):
            raise Refused("This has no Arcana. Write each as “Forces 3” or “Forces ●●●”.")
        written: Json = {name: kept[name].value for name in _TRAITS if name in kept}
        if "Willpower" in kept:
            written["Willpower"] = kept["Willpower"].full  # a duel starts with all of it
        written["arcana"] = {name: kept[name].value for name in _ARCANA if name in kept}
        sheet = write_sheet(read_sheet(written))
        doubts = dict.fromkeys(_doubts(ratings, kept, sheet))
        return Reading(sheet, _name(lines), tuple(_unused(kept)), tuple(doubts))


def _lines(text: str) -> list[str]:
    dotted = _ASTERISKS.sub(lambda found: "●" * found[0].count("*"), text)
    lines = plain_lines(_BOXES.sub(_ticked, dotted.replace("\ufe0f", "")))
    return [_MANA_PER_TURN.sub(r"Mana \1", line) for line in lines]


def _ticked(boxes: re.Match[str]) -> str:
    """A row of boxes as a number out of its most: "[X][X][ ]" is "2/3"."""
    return f" {boxes[0].lower().count('x')}/{boxes[0].count('[')} "


def _ratings(lines: Sequence[str]) -> Iterator[_Rating]:
    """Every name with a number or dots. The Arcanum that a rote uses is not the mage's own."""
    is_among_spells = False
    for line in lines:
        if _SPELL_LIST.match(line) or _OTHER_LIST.match(line):
            is_among_spells = bool(_SPELL_LIST.match(line))
        line = _VALUE_FIRST.sub(r"\1\3 \2", line) if _starts_with_value(line) else line
        for found in _RATING.finditer(outside_brackets(_BRACKETED_VALUE.sub(r" \1", line))):
            name = _standard(found["name"])
            if not (is_among_spells and name in _ARCANA):
                yield _rating(name, found["value"])


def _starts_with_value(line: str) -> bool:
    return bool(re.match(rf"(?:(?:{_HEADINGS}): ?)?\d", line, re.I))


def _standard(written: str) -> str:
    name = re.sub(rf"^(?:(?:{_HEADINGS}|and|ruling|current) )+", "", written, flags=re.I).title()
    return _SPELLINGS.get(name, name)


def _rating(name: str, written: str) -> _Rating:
    if numbers := re.findall(r"\d+", written):
        return _Rating(name, int(numbers[0]), int(numbers[-1]))
    letters = written.lower().count("x") or written.lower().count("o")
    dots = letters or sum(written.count(dot) for dot in _FULL)
    return _Rating(name, dots, dots)


def _doubts(ratings: Sequence[_Rating], kept: dict[str, _Rating], sheet: Json) -> Iterator[str]:
    for rating in ratings:
        first = kept[rating.name]
        if rating.name in (*_ARCANA, *_TRAITS) and rating != first:
            yield f"{rating.name} is given as {first.value}, which is kept, and as {rating.value}."
    if (mana := kept.get("Mana")) and mana.value != mana.full:
        yield f"Mana is {mana.value} of {mana.full}, so each duel starts with {mana.value}."
    for name in _TRAITS[:-1]:
        if name not in kept:
            yield f"No {name} was found, so it is {sheet[name.lower()]}."


def _unused(kept: dict[str, _Rating]) -> Iterator[str]:
    missing, others = [name for name in (*_ARCANA, *_TRAITS) if name not in kept], []
    for name in (name for name in kept if name not in (*_ARCANA, *_TRAITS)):
        if name not in _FAMILIAR and (suggestion := suggest(name, missing)):
            yield f"“{name}” is not a trait.{suggestion}"
        else:
            others.append(name)
    if others:
        more = ["others"] * (len(others) > MAX_UNUSED_NAMED)
        yield f"The duel does not use {listing([*others[:MAX_UNUSED_NAMED], *more], 'or')}."


def _name(lines: Sequence[str]) -> str:
    """The mage's name on a pasted sheet: the Shadow Name, if there is one."""
    labelled = [found for line in lines if (found := _NAME.match(line))]
    if labelled:
        shadow_first = sorted(labelled, key=lambda found: found[1].lower() != "shadow name")
        return shadow_first[0][2].strip()[:MAX_NAME_LENGTH]
    opening = []
    for line in lines:
        if _OTHER_LIST.match(line) or any(r.name in (*_ARCANA, *_TRAITS) for r in _ratings([line])):
            break
        opening.append(line)
    return name_among(opening)

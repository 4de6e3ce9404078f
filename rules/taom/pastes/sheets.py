"""Reads a combat sheet as it stands in a forum post."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.core.codec import Json, dump
from rules.core.parts import Reading
from rules.core.quantities import exact, read_exact
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH
from rules.core.wording import listing
from rules.taom.definitions import Kind
from rules.taom.library import Library
from rules.taom.notation import name_keyword
from rules.taom.numbers import FULL_MANA, FULL_WARD
from rules.taom.pastes.labels import EXPLAINED, LABELLED, LISTS, ORNAMENTS, labelled, name_among
from rules.taom.pastes.markup import MAX_LENGTH, abridged, checked, lines_of, quoted, says_something
from rules.taom.reading.sheets import read_sheet

MAX_LINES = 200
MAX_ENTRIES = 200

_ENTRY = re.compile(r"(?:[^,;|()]|\([^()]{0,300}\)|[()])+")
_SPELL = re.compile(
    r"[^()]{1,80}\([^()]{0,200}%[^()]{0,200}\)|[^():%]{1,80} \d{1,2} ?%[^():.]{0,80}$"
)
_DESCRIBED_SPELL = re.compile(r"[^()]{1,80}\([^()]{0,200}%[^()]{0,200}\) ?[-–—:] [^%]*$")
_NOTHING = re.compile(r"n/?a|none|nothing|[-–—]*", re.I)
_AND = re.compile(r"(?:^| )and | ?[&/] ?", re.I)
_COUNTED = re.compile(r"(.*) [x×] ?([1-9])", re.I)
_OUT_OF = {"ward": FULL_WARD, "mana": FULL_MANA}
_SHEET_FIELDS = {
    Kind.ITEM: "items",
    Kind.ABILITY: "abilities",
    Kind.LIMIT_BREAKER: "limit_breakers",
    Kind.BOSS_ABILITY: "boss_abilities",
}


def looks_like_a_sheet(text: str) -> bool:
    """Another game's sheet may have mana, or even a ward, but not two of these lines."""
    labels = {label for label, _, _ in labelled(lines_of(text[:MAX_LENGTH]))}
    return len(labels & {"ward", "mana", "keywords", "handicap"}) >= 2


def read_pasted_sheet(text: str, library: Library) -> Reading:
    lines = lines_of(checked(text))
    if len(lines) > MAX_LINES:
        raise Refused(f"That is too long for one sheet: paste {MAX_LINES} lines at most.")
    paste = _Paste(library)
    for label, value, line in labelled(lines):
        paste.take(label, value, line)
    if not paste.seen and not paste.sheet:
        raise Refused("No combat sheet was found. It has lines such as “Keywords: Piercing”.")
    return paste.reading()


@dataclass
class _Paste:
    library: Library
    name: str = ""
    sheet: Json = field(default_factory=dict)
    seen: dict[str, str] = field(default_factory=dict)
    heading: list[str] = field(default_factory=list)  # the lines above the first label
    explained: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    entries: int = 0

    def take(self, label: str, value: str, line: str) -> None:
        if not label:
            self._take_unlabelled(line)
        elif label == "spellbook" and _DESCRIBED_SPELL.match(value):
            self._take_unlabelled(value)
        elif label in LISTS:
            self.seen[label] = value
            for entry in _ENTRY.findall(value):
                for each in self._joined(label, entry.strip(" .")):
                    self._attempt(label, each)
        elif label in self.seen:
            raise Refused(
                f"There are two lines for the {label.replace('_', ' ')}. Paste one sheet at a time."
            )
        else:
            self.seen[label] = value
            self._attempt(label, value, line)

    def reading(self) -> Reading:
        name = self.name or name_among(self.heading)
        above = [quoted(each) for each in self.heading if each.strip(ORNAMENTS) != name]
        if self.explained:
            self.notes.append(
                f"The explanations of {listing(self.explained)} were left out: "
                "the rules page has the ones that count."
            )
        return Reading(
            dump(read_sheet(self.sheet, self.library)), name, abridged(above + self.notes)
        )

    def _joined(self, label: str, entry: str) -> list[str]:
        """ "Dizzy and Combo" are two, unless the chronicle has one keyword of that name."""
        if label != "keywords" or _NOTHING.fullmatch(entry):
            return [entry]
        try:
            name_keyword(entry, self.library)
        except Refused:
            return _AND.split(entry)
        return [entry]

    def _attempt(self, label: str, value: str, line: str = "") -> None:
        self.entries += 1
        if self.entries > MAX_ENTRIES:
            raise Refused(f"That is too long for one sheet: it lists over {MAX_ENTRIES} things.")
        try:
            if not _NOTHING.fullmatch(value):
                self._read(label, value)
        except Refused as refused:
            self.notes.append(f"{quoted(line or value)}: {refused}")

    def _read(self, label: str, value: str) -> None:
        match label:
            case "name":
                self.name = value[:MAX_NAME_LENGTH]
            case "ward" | "mana":
                self._set(label, _remaining(value, _OUT_OF[label]))
            case "pool":
                self._set(label, _ratio(value))
            case "handicap":
                self._read_handicap(_ratio(value))
            case "special":
                self._read_special(value)
            case "keywords":
                self._add(label, name_keyword(value, self.library).name)
            case "spellbook" | "weapons":
                self._add(label, value)
            case "dispel_cooldown":
                self._set(label, _number(value.partition(" ")[0]))
            case _:
                self._set(label, value)

    def _read_handicap(self, written: str) -> None:
        """A handicap compares two pools, so of two pasted sheets only the greater's may count."""
        if "pool" in self.seen or (handicap := read_exact(written)) == 1:
            return
        if not 0 < handicap < 1:
            self._set("pool", written)
            return
        self.notes.append(
            f"Handicap {exact(handicap)} says that the opponent's pool is {exact(1 / handicap)} "
            "times this one. This sheet keeps a pool of 1; the larger pool belongs on theirs."
        )

    def _read_special(self, value: str) -> None:
        while match := LABELLED.match(value):
            value = value[match.end() :]
        name, count = _counted(value.partition("(")[0].strip())
        for kind, shelf in _SHEET_FIELDS.items():
            if found := self.library.find(kind, name):
                self._set(shelf, [*self.sheet.get(shelf, ()), *[found.name] * count])
                return
        if not _NOTHING.fullmatch(name):
            raise Refused(
                f"This chronicle has no {name[:MAX_NAME_LENGTH]} yet. The workshop can make it."
            )

    def _take_unlabelled(self, line: str) -> None:
        if spell := _SPELL.match(line):
            is_known = self.library.find(Kind.LIMIT_BREAKER, line.partition("(")[0])
            self._attempt("special" if is_known else "spellbook", spell[0])
            if not is_known and says_something(line[spell.end() :]):
                self.notes.append(
                    f"{quoted(spell[0])} has a description, which was left out. "
                    "If it is a limit breaker, make it in the workshop."
                )
        elif keyword := self._keyword_explained(line):
            self.explained.append(keyword)
            if "keywords" not in self.seen or not self.seen["keywords"]:
                self._attempt("keywords", keyword)
        elif self.seen or self.sheet:
            self.notes.append(quoted(line))
        else:
            self.heading.append(line.strip("*_ "))

    def _keyword_explained(self, line: str) -> str:
        match = EXPLAINED.match(line)
        try:
            return name_keyword(match[1], self.library).name if match else ""
        except Refused:
            return ""

    def _add(self, name: str, entry: str) -> None:
        self._set(name, [*self.sheet.get(name, ()), entry])

    def _set(self, name: str, value: Any) -> None:
        read_sheet(self.sheet | {name: value}, self.library)
        self.sheet[name] = value


def _remaining(written: str, full: int) -> str:
    left, slash, out_of = written.partition("(")[0].rpartition("/")
    if slash and _number(out_of) != str(full):
        raise Refused(f"This is counted out of {full}.")
    return _number(left if slash else out_of)


def _ratio(written: str) -> str:
    number = _number(written)
    return exact(read_exact(number) / 100) if "%" in written else number


def _counted(written: str) -> tuple[str, int]:
    match = _COUNTED.fullmatch(written)
    return (match[1], int(match[2])) if match else (written, 1)


def _number(written: str) -> str:
    with_a_point = re.sub(r"^(\d{1,3}),(\d\d?)$", r"\1.\2", written.strip("%x× "))
    try:
        return exact(read_exact(with_a_point))
    except ValueError:
        raise Refused("No number could be read here.") from None

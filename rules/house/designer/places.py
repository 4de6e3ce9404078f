"""Which piece of a draft a page is about: "rolls-0", "rolls-new" or "picks-1-moves-2"."""

import re
from dataclasses import dataclass

from rules.core.codec import Json
from rules.house.definition import MAX_ENTRIES

NOUNS = {
    "stats": "stat",
    "gauges": "gauge",
    "picks": "pick",
    "tables": "table",
    "rolls": "roll",
    "outcomes": "outcome",
    "statuses": "status",
    "endings": "ending",
    "terms": "term",
}
_PAGE = re.compile(r"([a-z]+)-(new|\d{1,2})(?:-moves-(\d{1,2}))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Place:
    """Where an entry is in a draft. An `index` just past the end stands for a new entry."""

    part: str
    index: int
    move: int | None = None

    @property
    def page(self) -> str:
        return self.path.replace(".", "-")

    @property
    def path(self) -> str:
        """The place as a fault's field spells it, such as "picks.0.moves.2"."""
        return f"{self.part}.{self.index}" + ("" if self.move is None else f".moves.{self.move}")

    def entry(self, draft: Json) -> Json:
        entries = draft.get(self.part, [])
        entry: Json = entries[self.index] if self.index < len(entries) else {}
        return entry if self.move is None else entry["moves"][self.move]


def has_room(draft: Json, part: str) -> bool:
    is_possible = part != "tables" or any(pick.get("moves") for pick in draft.get("picks", []))
    return is_possible and len(draft.get(part, [])) < MAX_ENTRIES[part]


def place_of(draft: Json, page: str) -> Place | None:
    found = _PAGE.fullmatch(page)
    if not found or found[1] not in NOUNS:
        return None
    part, entries = found[1], draft.get(found[1], [])
    if found[2] == "new":
        return Place(part, len(entries)) if has_room(draft, part) and not found[3] else None
    if (index := int(found[2])) >= len(entries):
        return None
    if found[3] is None:
        return Place(part, index)
    is_there = int(found[3]) < len(entries[index].get("moves", []))
    return Place(part, index, int(found[3])) if is_there else None


def names_in(draft: Json, *parts: str) -> list[str]:
    return list(dict.fromkeys(entry["name"] for part in parts for entry in draft.get(part, [])))


def moves_in(draft: Json, pick: str) -> list[str]:
    """The moves of a pick, or of the pick that it chooses among."""
    picks = {each["name"]: each for each in draft.get("picks", [])}
    own = picks.get(pick, {})
    source = picks.get(own["among"], {}) if own.get("among") else own
    return [move["name"] for move in source.get("moves", [])]

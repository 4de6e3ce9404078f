"""Carries a new name through every rule that used the old one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rules.core.codec import Json, as_key
from rules.core.formulas.vocabulary import plain
from rules.house.building.naming import can_stand_alone, results_in
from rules.house.designer.places import NOUNS, names_in

_FORMULAS = (
    *("initiative", "start", "most", "up_to", "cost", "uses", "dice", "amount", "lead"),
    *("only_if", "open_if", "again_if", "when"),
)
_REFERENCES = {
    "stats": ("what",),
    "gauges": ("what", "gauge", "spends"),
    "statuses": ("what",),
    "picks": ("among", "rows", "columns"),
}


def renamed_in(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """In a list of names that was retyped, those that gave their place to a new one."""
    gone, come = ([n for n in one if n not in other] for one, other in ((old, new), (new, old)))
    if len(gone) == len(come):
        return dict(zip(gone, come, strict=True))
    return {was: now for was, now in zip(old, new, strict=False) if was in gone and now in come}


def rename(draft: Json, part: str, old: str, new: str, pick: str = "") -> None:
    """Change every mention of a renamed piece in the draft.

    The piece itself already has its new name. `pick` is that of a move.
    """
    is_still_used = plain(old) in map(plain, _all_names(draft))
    if part == "moves":
        _rename_move(draft, pick, old, new)
    elif part == "outcomes":
        _rename_result(draft, old, new)
        is_still_used = plain(old) in map(plain, _all_names(draft))
    if not (part == "stats" and old in names_in(draft, "gauges")):
        for holder, key in _texts(draft):
            if key in _REFERENCES.get(part, ()) and plain(holder[key]) == plain(old):
                holder[key] = new
    phrases = {f"{pick} {word} {old}": f"{pick} is {new}" for word in ("is", "=") if pick}
    if not is_still_used and can_stand_alone(old):
        phrases[old] = new if can_stand_alone(new) else f"{pick} is {new}"
    swap = _swapper(phrases, list(_all_names(draft)))
    for holder, key in _texts(draft):
        if key in _FORMULAS:
            holder[key] = swap(holder[key])
        elif key == "line":
            holder[key] = re.sub(r"\{[^{}]*}", lambda place: swap(place[0]), holder[key])


def carried(values: Json, old: Json, new: Json, part: str) -> Json:
    """A sheet's stats or a duel's terms, under the names that a changed game has for them."""
    renames = renamed_in(names_in(old, part), names_in(new, part))
    successors = {entry["name"]: entry for entry in new.get(part, [])}
    kept = {}
    for entry in old.get(part, []):
        successor = successors.get(renames.get(entry["name"], entry["name"]))
        if successor and (value := values.get(as_key(entry["name"]))) is not None:
            levels = renamed_in(names_in(entry, "levels"), names_in(successor, "levels"))
            kept[as_key(successor["name"])] = levels.get(value, value)
    return kept


def _swapper(phrases: dict[str, str], others: Sequence[str]) -> Callable[[str], str]:
    """A function that replaces the old phrases in a text with the new.

    A longer name that holds the old one, as "Hit Points" holds "Hit", is left alone.
    """
    new = {plain(old): now for old, now in phrases.items()}
    longest_first = sorted([*phrases, *others], key=len, reverse=True)
    either = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
    pattern = re.compile(rf"(?<![\w'’])(?:{either})(?![\w'’])", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: new.get(plain(found[0]), found[0]), text)


def _rename_move(draft: Json, pick: str, old: str, new: str) -> None:
    alike = [each["name"] for each in draft["picks"] if pick in (each["name"], each.get("among"))]

    def swapped(named: Json) -> Json:
        return {new if name == old else name: value for name, value in named.items()}

    for table in draft.get("tables", []):
        cells = table.get("cells", {})
        if table["columns"] in alike:
            cells = {row: swapped(line) for row, line in cells.items()}
        table["cells"] = swapped(cells) if table["rows"] in alike else cells


def _rename_result(draft: Json, old: str, new: str) -> None:
    for line in _table_rows(draft):
        for column, cell in line.items():
            line[column] = ", ".join(new if plain(n) == plain(old) else n for n in results_in(cell))


def _table_rows(draft: Json) -> Iterator[Json]:
    return (row for table in draft.get("tables", []) for row in table.get("cells", {}).values())


def _all_names(draft: Json) -> Iterator[str]:
    yield from names_in(draft, *(part for part in NOUNS if part not in ("tables", "endings")))
    for entry in (entry for part in ("picks", "stats", "terms") for entry in draft.get(part, [])):
        yield from names_in(entry, "moves", "levels")
    yield from (n for row in _table_rows(draft) for cell in row.values() for n in results_in(cell))


def _texts(node: Any) -> Iterator[tuple[Json, str]]:
    """Each text in the draft but a table's cells, as the object that holds it and its key."""
    if isinstance(node, list):
        for each in node:
            yield from _texts(each)
    elif isinstance(node, dict):
        for key, value in node.items():
            if isinstance(value, str):
                yield node, key
            elif key != "cells":
                yield from _texts(value)

"""Applies a page's form to a draft.

A draft may name what is not there yet, so only a bad name or a bad shape is refused here.
"""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace

from rules.core.codec import Json
from rules.core.designers import FIRST_PAGE
from rules.core.refusals import Refused
from rules.core.spelling import find
from rules.house.building.naming import naming_faults
from rules.house.building.reader import MAX_FAULTS
from rules.house.definition import MAX_MOVES, read_definition, write_definition
from rules.house.designer.pages import field_on, is_about
from rules.house.designer.places import Place, moves_in, names_in, place_of
from rules.house.designer.renaming import rename, renamed_in
from rules.house.designer.tables import table_from

_SETTINGS = {"turns": ("turns", "initiative", "initiative_each_round"), "points": ("points",)}
_LEVEL = re.compile(r"(.*?)[\s:=(]*((?<![^\s:=(])[-+−]?\d{1,5})\)?")


def change(draft: Json, page: str, filled: Json) -> tuple[Json, str]:
    draft, filled = deepcopy(draft), _tidied(filled)
    if page == FIRST_PAGE:
        _first_page(draft, filled)
        return _standard(draft), page
    if page in _SETTINGS:
        return _standard(
            {k: v for k, v in draft.items() if k not in _SETTINGS[page]} | filled
        ), page
    place = _existing_or_new(draft, page)
    is_new = not place.entry(draft)
    if place.move is None:
        _entry(draft, place, filled)
    else:
        _move(draft, place, filled)
    draft = _standard(draft, place)
    if is_new and place.part == "outcomes":
        place = Place(place.part, _put_within_reach(draft["outcomes"]))
    return draft, place.page


def remove(draft: Json, page: str) -> Json:
    draft, place = deepcopy(draft), _existing(draft, page)
    gone = draft[place.part].pop(place.index)
    if place.part == "picks":
        tables = draft.get("tables", [])
        draft["tables"] = [t for t in tables if gone["name"] not in (t["rows"], t["columns"])]
    return _standard(draft)


def move_up(draft: Json, page: str) -> Json:
    draft, place = deepcopy(draft), _existing(draft, page)
    entries = draft[place.part]
    entries.insert(max(0, place.index - 1), entries.pop(place.index))
    return _standard(draft)


def well_named(draft: Json) -> Json:
    definition = read_definition(draft)
    if faults := list(naming_faults(definition)):
        raise Refused(*faults[:MAX_FAULTS])
    return write_definition(definition)


def _existing_or_new(draft: Json, page: str) -> Place:
    if place := place_of(draft, page):
        return place
    raise Refused("The game has no such piece.")


def _existing(draft: Json, page: str) -> Place:
    place = _existing_or_new(draft, page)
    if place.move is not None or not place.entry(draft):
        raise Refused("The game has no such piece.")
    return place


def _standard(draft: Json, place: Place | None = None) -> Json:
    for table in draft.get("tables", []):
        rows, columns = moves_in(draft, table["rows"]), moves_in(draft, table["columns"])
        kept = {
            row: {name: cell for name, cell in line.items() if find(name, columns)}
            for row, line in table.get("cells", {}).items()
            if find(row, rows)
        }
        table["cells"] = {row: line for row, line in kept.items() if line}
    try:
        return well_named(draft)
    except Refused as refused:
        if place is None:
            raise
        moved = (
            replace(f, field=field_on(place, f) if is_about(place, f) else "name")
            for f in refused.objections
        )
        raise Refused(*moved) from None


def _tidied(filled: Json) -> Json:
    """A name has single spaces, however it was typed."""
    return {k: " ".join(v.split()) if k == "name" else v for k, v in filled.items()}


def _names(lines: Iterable[str], field: str) -> list[str]:
    """A list of names, one to a line or with commas between, and perhaps with bullets."""
    parts = (re.sub(r"^\s*[-*•]\s", "", part) for line in lines for part in re.split("[,;]", line))
    names = [name for part in parts if (name := " ".join(part.split()))]
    if len(names) > MAX_MOVES:
        raise Refused(f"Give {MAX_MOVES} at most.", field=field)
    return names


def _relist(draft: Json, holder: Json, part: str, names: Sequence[str], pick: str = "") -> None:
    """Makes a list of entries fit retyped names. Each keeps its settings through a renaming."""
    renames = renamed_in(names_in(holder, part), names)
    kept = {renames.get(each["name"], each["name"]): each for each in holder.get(part, [])}
    holder[part] = [kept.get(name, {}) | {"name": name} for name in names]
    for old, new in renames.items():
        rename(draft, part, old, new, pick)


def _first_page(draft: Json, filled: Json) -> None:
    draft |= {"about": "", "points": filled.get("points")} | {
        k: filled[k] for k in ("name", "about", "turns") if k in filled
    }
    for roll, typed in zip(draft.get("rolls", []), filled.get("rolls", []), strict=False):
        roll |= typed
    for gauge, typed in zip(draft.get("gauges", []), filled.get("gauges", []), strict=False):
        old = gauge["name"]
        gauge |= {"start": "0"} | _tidied(typed)
        if old != gauge["name"]:
            rename(draft, "gauges", old, gauge["name"])
    _relist(draft, draft, "stats", _names(filled.get("stat_names", []), "stat_names"))
    for index, pick in enumerate(draft.get("picks", [])):
        if lines := filled.get("move_names", {}).get(f"p{index}"):
            _relist(draft, pick, "moves", _names(lines, f"move_names.p{index}"), pick["name"])


def _entry(draft: Json, place: Place, filled: Json) -> None:
    old, entry = place.entry(draft), dict(filled)
    typed_moves = _names(entry.pop("move_names", []), "move_names")
    if "levels" in entry:
        entry["levels"] = [_level(*each) for each in enumerate(_names(entry["levels"], "levels"))]
    if "effects" in entry:
        entry["effects"] = [_effect(each) for each in entry["effects"] if each.get("doing")]
    if place.part == "tables":
        entry = table_from(draft, old, entry)
    if place.part == "picks":
        entry["moves"] = old.get("moves", [])
    draft.setdefault(place.part, [])[place.index : place.index + 1] = [entry]
    if place.part == "picks":
        _moves(draft, entry, old.get("name"), typed_moves)
    if old.get("name", entry.get("name")) != entry.get("name"):
        rename(draft, place.part, old["name"], entry["name"])
    _add_statuses(draft, entry)


def _put_within_reach(outcomes: list[Json]) -> int:
    """Moves the last outcome above any that catches every case, such as Miss. Gives its place."""
    new = outcomes.pop()
    catching = (
        index
        for index, each in enumerate(outcomes)
        if each.get("stage") == new.get("stage") and not (each.get("when") or each.get("goes_on"))
    )
    index = next(catching, len(outcomes))
    outcomes.insert(index, new)
    return index


def _moves(draft: Json, pick: Json, old_name: str | None, names: list[str]) -> None:
    """A pick with no moves is a question of yes or no, whose one move has the pick's name."""
    if pick.get("among") or pick.get("up_to"):
        if names:
            message = "Give moves, or a choice under “Instead”, but not both."
            raise Refused(message, field="move_names")
    elif names in ([], [old_name]):
        pick["is_optional"] = pick.get("is_optional", False) or not names
        names = [pick["name"]]
    _relist(draft, pick, "moves", names, pick["name"])


def _move(draft: Json, place: Place, filled: Json) -> None:
    pick, old = draft["picks"][place.index], place.entry(draft)["name"]
    pick["moves"][place.move] = filled
    if spends := filled.pop("spends", ""):
        pick["spends"] = spends
    if old != filled["name"]:
        rename(draft, "moves", old, filled["name"], pick["name"])


def _level(place: int, typed: str) -> Json:
    if found := _LEVEL.fullmatch(typed):
        return {"name": found[1] or found[2], "value": int(found[2].replace("−", "-"))}
    return {"name": typed, "value": place + 1}


def _effect(filled: Json) -> Json:
    who, do = filled["doing"].split()
    what = filled.get("number") or " ".join(filled.get("status", "").split())
    amount = filled.get("amount") or filled.get("rounds", "")
    return {"do": do, "who": who, "what": what, "amount": amount}


def _add_statuses(draft: Json, entry: Json) -> None:
    """A status that is given for the first time is thereby made."""
    for effect in entry.get("effects", []):
        if effect["do"] == "give" and not find(effect["what"], names_in(draft, "statuses")):
            draft.setdefault("statuses", []).append({"name": effect["what"]})

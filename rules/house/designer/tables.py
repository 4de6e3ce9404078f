"""A table's cells from its form: typed one by one, made as a ring, or pasted as a grid."""

import csv
import re
from collections.abc import Sequence

from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.spelling import find
from rules.house.designer.pages import table_picks
from rules.house.designer.places import moves_in

_BLANKS = ("", "-", "–", "—", "0", ".")


def table_from(draft: Json, old: Json, filled: Json) -> Json:
    shown, table = table_picks(draft, old), table_picks(draft, filled)
    rows, columns = (moves_in(draft, shown[side]) for side in ("rows", "columns"))
    cells = {
        rows[int(row[1:])]: {columns[int(column[1:])]: cell for column, cell in line.items()}
        for row, line in filled.get("cells", {}).items()
    }
    rows, columns = (moves_in(draft, table[side]) for side in ("rows", "columns"))
    if "grid" in filled:
        cells |= _pasted(filled["grid"], rows, columns, _legend(filled.get("legend", [])))
    if "ring" in filled:
        for place, row in enumerate(rows):
            beaten = (columns[(place + n + 1) % len(columns)] for n in range(int(filled["ring"])))
            gained = dict.fromkeys(beaten, filled.get("ring_gives", "Edge"))
            cells[row] = cells.get(row, {}) | gained
    return table | {"cells": cells}


def _legend(lines: Sequence[str]) -> dict[str, str]:
    """What each sign of a grid gives. Case counts, since many grids tell "A" from "a"."""
    legend = {}
    for line in lines:
        if not (found := re.fullmatch(r"([^\s=:]+)\s*[=:\s]\s*(.+)", line)):
            raise Refused(f"Write “{line[:40]}” as a sign and a name: A = Point.", field="legend")
        legend[found[1]] = found[2]
    return legend


def _pasted(grid: str, rows: Sequence[str], columns: Sequence[str], legend: dict[str, str]) -> Json:
    """Lines before the first row are a title, or a heading whose moves order the columns."""
    cells: Json = {}
    is_tabbed = "\t" in grid
    for line in grid.splitlines():
        line += "\t" * is_tabbed  # a form strips the tabs of an empty last row
        parts = _parts(line, len(columns))
        heading = [find(part, columns) or "" for part in parts[-len(columns) :]]
        name, signs = " ".join(parts[: -len(columns)]), parts[-len(columns) :]
        if not cells and sorted(heading) == sorted(columns):
            columns = heading
        elif row := find(name.rstrip(":"), rows):
            gains = (legend.get(sign, "") if legend else sign for sign in signs)
            named = zip(columns, gains, strict=True)
            cells[row] = {column: gain for column, gain in named if gain not in _BLANKS}
        elif cells and re.search(r"\w", line):
            problem = f"“{line.strip()[:40]}” is not a move followed by {len(columns)} cells."
            raise Refused(problem, field="grid")
    if missing := [row for row in rows if row not in cells]:
        problem = f"The grid has no row for {missing[0]}, with its name and {len(columns)} cells."
        raise Refused(problem, field="grid")
    return cells


def _parts(line: str, columns: int) -> list[str]:
    """A spreadsheet's row may lack its last empty cells, or have more."""
    separator = next((each for each in "|\t;," if each in line), None)
    if separator is None:
        return line.split()
    row = next(csv.reader([line.strip(" ").removeprefix("|")], delimiter=separator), [])
    parts = [part.strip() for part in row]
    return parts if any(parts[columns + 1 :]) else [*parts, *[""] * columns][: columns + 1]

"""A list of entrants, as people paste it from a thread or save it from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from arbiter.files import text_of
from rules.core import spelling
from rules.core.refusals import Refused
from rules.core.setup import normalised

MAX_BYTES = 200_000

_HEADINGS = {
    "character": ("character", "character name", "characters", "entrant", "entrants", "name"),
    "player": ("player", "player name", "user", "username", "writer"),
    "team": ("team", "team name"),
    "seed": ("seed", "seeding", "seed no", "seed number"),
    "stake": ("stake", "stakes", "wager"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_LIST_MARK = re.compile(
    r"^(?:\[\*]|[-*•–]\s|#?(?P<seed>\d{1,3})(?:\s*[.):]\s*(?=\D)|\s*[-–—]\s|\t)|#(?P<rank>\d{1,3})\s)\s*"
)
_BBCODE = re.compile(r"\[/?(?:[bius]|color|size|font|center|url|quote|h\d)(?:=[^\]\n]*)?]", re.I)
_MARKDOWN = re.compile(r"(?<!\w)(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]+)\1(?!\w)")
_RULE = re.compile(r"[-=_*~\s]*|\[hr]", re.I)
_WRAPPING = re.compile(r"\[/?(list|code)(=\w+)?]|^```\w*$", re.IGNORECASE | re.MULTILINE)
_TOTAL = re.compile(
    r"(?:grand |sub)?totals?(?: entrants| players)?[\W\d]*(?:entrants|players)?", re.IGNORECASE
)
_SEED = re.compile(r"#?(\d{1,3})(?:[.,]0*|st|nd|rd|th)?")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    character: str
    player: str = ""
    team: str = ""
    seed: int | None = None
    stake: str = ""
    may_be_title: bool = False


def decode(upload: bytes) -> str:
    text = text_of(upload)
    if text is None:
        raise Refused(_("This is not a text file. Save the list as CSV in UTF-8."))
    return text


def read_roster(text: str) -> list[Row]:
    """A table under a row of headings, or else one character a line."""
    if len(text) > MAX_BYTES:
        raise Refused(_("This list is too long."))
    text = _WRAPPING.sub("", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").replace("\0", "")))
    text = _MARKDOWN.sub(r"\2", _BBCODE.sub("", text))
    try:
        rows = list(_table(text) or _plain_list(text))
    except csv.Error as error:
        raise Refused(_("This cannot be read as CSV: %s.") % error) from None
    if not rows:
        raise Refused(_("The list names nobody."))
    return rows


def _column(cell: str) -> str | None:
    return _COLUMNS.get(" ".join(re.findall(r"[^\W_]+", spelling.plain(cell).casefold())))


def _table(text: str) -> Iterator[Row] | None:
    """The list read as a table, if it has a row of headings.

    The row and separator that give most headings win, so a title line is passed over.
    """
    lines = text.split("\n")
    candidates = [
        (len(set(columns) - {None}), len(columns), -start, separator, columns)
        for start, line in enumerate(lines[:20])
        for separator in ("\t", ";", ",", "|")
        for columns in [[_column(cell) for cell in next(csv.reader([line], delimiter=separator))]]
        if "character" in columns
    ]
    if not candidates:
        return None
    _known, width, above, separator, columns = max(candidates, key=lambda each: each[:3])
    if any(column and columns.count(column) > 1 for column in columns):
        raise Refused(_("Two columns have headings that mean the same. Remove one."))
    first = 1 - above
    body = "\n".join(lines[first:])
    return _rows(body, first, separator, columns) if width > 1 else _plain_list(body, first)


def _rows(body: str, offset: int, separator: str, columns: list[str | None]) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        line = offset + reader.line_num
        if [_column(cell) for cell in cells] == columns:
            continue
        if any(cell.strip() for cell in cells[len(columns) :]):
            message = _("Line %d has more cells than there are headings. Put its text in quotes.")
            raise Refused(message % line)
        found = {key: normalised(cell) for key, cell in zip(columns, cells, strict=False) if key}
        if not any(value.strip("-:") for value in found.values()) or _is_total(cells):
            continue
        if not found.get("character"):
            raise Refused(_("Line %d names no character.") % line)
        seed = _seed(found.pop("seed", ""), line)
        yield Row(line, seed=seed, may_be_title=False, **found)


def _is_total(cells: list[str]) -> bool:
    """A spreadsheet's row such as "Total, 8", which has nothing but that word and figures."""
    return bool(_TOTAL.fullmatch(" ".join(cells).strip()))


def _seed(cell: str, line: int) -> int | None:
    if cell in ("", "-"):
        return None
    if (number := _SEED.fullmatch(cell)) and int(number[1]):
        return int(number[1])
    message = _("Line %(line)d: the seed “%(seed)s” is not a whole number from 1 to 999.")
    raise Refused(message % {"line": line, "seed": cell})


def _plain_list(text: str, offset: int = 0) -> Iterator[Row]:
    """One character a line. The first may be a title, as may all above the first bullet."""
    lines = list(_lines(text, offset))
    first_marked = next((index for index, (_row, marked) in enumerate(lines) if marked), None)
    titles = min(1, len(lines) - 1) if first_marked is None else first_marked
    for index, (row, _marked) in enumerate(lines):
        yield replace(row, may_be_title=index < titles)


def _lines(text: str, offset: int) -> Iterator[tuple[Row, bool]]:
    for line, written in enumerate(text.split("\n"), start=offset + 1):
        written = written.strip()
        mark = _LIST_MARK.match(written)
        name = normalised(written[mark.end() if mark else 0 :]).strip(",; ")
        if name.startswith('"') and name.endswith('"'):
            name = name[1:-1].replace('""', '"').strip()
        if not (_RULE.fullmatch(name) or name.endswith(":") or _is_total([written])):
            seed = _seed(mark["seed"] or mark["rank"] or "", line) if mark else None
            yield Row(line, name, seed=seed), bool(mark)

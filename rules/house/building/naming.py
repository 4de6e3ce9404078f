"""Checks the names that a definition gives."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import category

from rules.core.formulas.vocabulary import plain
from rules.core.refusals import Objection
from rules.house.definition import MAX_NAME_LENGTH, Definition

_NAME = re.compile(r"[^\W\d_](?:[\w '’-]*\w)?")
_RESERVED = re.compile(
    r"and|or|not|is|if|x|round|you|your|my|foe|last|natural|outcome|max|min|d\d+|df|none"
)


def can_stand_alone(name: str) -> bool:
    """Whether a formula could tell this name from a number, a sign or one of its own words."""
    return bool(_NAME.fullmatch(name)) and not _RESERVED.fullmatch(plain(name))


def results_in(cell: str) -> tuple[str, ...]:
    return tuple(name for each in cell.split(",") if (name := " ".join(each.split())))


def naming_faults(definition: Definition) -> Iterator[Objection]:
    if not 0 < len(definition.name.strip()) <= MAX_NAME_LENGTH:
        yield Objection(f"A game needs a name of 1 to {MAX_NAME_LENGTH} characters.", field="name")
    elif any(category(letter) == "Cc" for letter in definition.name):
        yield Objection("A game's name is one line of plain text.", field="name")
    yield from _shared_names(definition)
    yield from _listed([each.name for each in definition.outcomes], "outcomes.{}.name", strict=True)
    for part, inner in (("picks", "moves"), ("stats", "levels"), ("terms", "levels")):
        for index, entry in enumerate(getattr(definition, part)):
            names = [each.name for each in getattr(entry, inner)]
            yield from _listed(names, f"{part}.{index}.{inner}", strict=False)
    for index, table in enumerate(definition.tables):
        cells = {cell for row in table.cells.values() for cell in row.values()}
        for name in sorted({name for cell in cells for name in results_in(cell)}):
            yield from _spelling(name, f"tables.{index}", strict=True)


def _shared_names(definition: Definition) -> Iterator[Objection]:
    """A gauge may take over a stat's name, and rolls may share one."""
    taken: dict[str, tuple[str, str]] = {}
    for part in ("stats", "terms", "gauges", "picks", "rolls", "statuses"):
        for index, entry in enumerate(getattr(definition, part)):
            field = f"{part}.{index}.name"
            yield from _spelling(entry.name, field, strict=True)
            key = plain(entry.name).replace("-", " ")
            allowed = {"gauges": "stats", "rolls": "rolls"}.get(part)
            if key in taken and taken[key] != (allowed, entry.name):
                other, name = taken[key]
                message = f"“{name}” is already the name of one of the {other}. Choose another."
                yield Objection(message, field=field)
            taken[key] = part, entry.name


def _listed(names: Sequence[str], field: str, *, strict: bool) -> Iterator[Objection]:
    seen = set()
    for index, name in enumerate(names):
        yield from _spelling(name, field.format(index), strict=strict)
        if plain(name) in seen:
            yield Objection(f"“{name}” is there twice.", field=field.format(index))
        seen.add(plain(name))


def _spelling(name: str, field: str, *, strict: bool) -> Iterator[Objection]:
    if not plain(name) or len(name) > MAX_NAME_LENGTH:
        yield Objection(f"A name has 1 to {MAX_NAME_LENGTH} characters.", field=field)
    elif strict and not _NAME.fullmatch(name):
        rule = "it starts with a letter, and has only letters, digits, spaces and hyphens"
        yield Objection(f"“{name}” cannot be a name: {rule}.", field=field)
    elif strict and not can_stand_alone(name):
        yield Objection(f"“{name}” already means something in formulas.", field=field)

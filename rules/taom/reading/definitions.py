"""Checks a chronicle's own definitions."""

import re
from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import fields, replace

from rules.core.codec import Json, as_key, load
from rules.core.refusals import Refused
from rules.core.spelling import key, plain
from rules.taom.definitions import FIELDS, Definition, Family, Kind
from rules.taom.library import Library, library_of
from rules.taom.notation import read_spell
from rules.taom.reading.clauses import read_clauses, read_conditions
from rules.taom.reading.fields import about

MAX_DEFINITIONS = 500
MAX_NAME_LENGTH = 60
MAX_TEXT_LENGTH = 2_000
LIMITS = {"most_x": (1, 99), "plain_x": (0, 99), "prepare_price": (0, 100), "uses": (0, 999)}

_SHARED = ("kind", "name", "text", "clauses")
_DEFAULTS = {f.name: f.default for f in fields(Definition) if f.name not in _SHARED}
_KEYWORD_NAME = re.compile(r"[^\W\d_][^,;()%+]*\+*")
_RESERVED = {"instant", "clashing", "clash", "defence", "defense", "power", "x"}


def read_definition(written: Json, others: Sequence[Json] = ()) -> Definition:
    """One definition, which may refer to itself, to the stock ones and to `others`."""
    definition = _outline(written)
    return _complete(definition, Library([*map(_outline, others), definition]))


def read_definitions(written: Sequence[Json]) -> tuple[Definition, ...]:
    return _read_all(msgspec.json.encode(written)) if written else ()


def read_library(written: Sequence[Json]) -> Library:
    return library_of(read_definitions(written))


@lru_cache(maxsize=64)
def _read_all(encoded: bytes) -> tuple[Definition, ...]:
    outlines = [_outline(each) for each in msgspec.json.decode(encoded)]
    if len(outlines) > MAX_DEFINITIONS:
        raise Refused(f"A duel takes {MAX_DEFINITIONS} definitions at most.")
    library = Library(outlines)
    definitions = {}
    for outline in outlines:
        if (outline.kind, key(outline.name)) in definitions:
            raise Refused(f"{outline.name} is defined twice.")
        try:
            definitions[outline.kind, key(outline.name)] = _complete(outline, library)
        except Refused as refused:
            raise Refused(f"{outline.name}: {refused}") from None
    return tuple(definitions.values())


def _outline(written: Json) -> Definition:
    """All that can be checked without knowing the other definitions."""
    if isinstance(written, dict) and isinstance(written.get("kind"), str):
        written = {**written, "kind": as_key(written["kind"])}
    definition = load(_amounts_as_text(written), Definition, what="The definition")
    name = plain(definition.name)
    if not key(name) or len(name) > MAX_NAME_LENGTH:
        raise Refused(f"Give it a name of 1 to {MAX_NAME_LENGTH} characters.", field="name")
    if definition.kind is Kind.KEYWORD and (
        not _KEYWORD_NAME.fullmatch(name) or key(name).rstrip("0123456789") in _RESERVED
    ):
        raise Refused(
            "A keyword's name starts with a letter, holds no comma, bracket or %, "
            "and is not a word that spells already use, such as Instant.",
            field="name",
        )
    if len(definition.text) > MAX_TEXT_LENGTH:
        raise Refused(f"The text has {MAX_TEXT_LENGTH:,} characters at most.", field="text")
    foreign = {f: value for f, value in _DEFAULTS.items() if f not in FIELDS[definition.kind]}
    definition = replace(definition, name=name, text=definition.text.strip(), **foreign)
    for field, (least, most) in LIMITS.items():
        if not least <= getattr(definition, field) <= most:
            raise Refused(f"This must be from {least} to {most}.", field=field)
    return definition


def _amounts_as_text(node: object, depth: int = 0) -> object:
    """A file written by hand says `"amount": 2`."""
    if depth > 6:
        return node
    if isinstance(node, list):
        return [_amounts_as_text(each, depth + 1) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        name: str(value)
        if name in ("amount", "value", "rounds") and type(value) in (int, float)
        else _amounts_as_text(value, depth + 1)
        for name, value in node.items()
    }


def _complete(definition: Definition, library: Library) -> Definition:
    return replace(
        definition,
        clauses=read_clauses(definition, library),
        conditions=read_conditions(definition.conditions, library, "conditions"),
        spell=_signature_spell(definition, library),
    )


def _signature_spell(definition: Definition, library: Library) -> str:
    if definition.kind is not Kind.LIMIT_BREAKER and definition.family is not Family.POWERED:
        return ""
    if not definition.spell.strip():
        if definition.kind is Kind.ABILITY:
            return ""
        raise Refused("Say what it casts, such as (16%, Piercing, Exhausting).", field="spell")
    inside = definition.spell.rpartition("(")[2].strip(" .)")
    with about("spell"):
        spell = read_spell(f"{definition.name}({inside})", library)
    if any(each.is_open for each in spell.keywords):
        raise Refused("Give each modifier a number.", field="spell")
    return str(spell)

"""Checks a combat sheet."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.codec import Json, load
from rules.core.quantities import exact
from rules.core.refusals import Refused
from rules.core.spelling import plain
from rules.core.wording import listing
from rules.taom.arena import read_cell
from rules.taom.definitions import Family, Kind
from rules.taom.library import Library
from rules.taom.notation import name_keyword, read_spell
from rules.taom.numbers import FULL_MANA, FULL_WARD, MAX_POOL, MIN_POOL, Quantity
from rules.taom.reading.fields import about
from rules.taom.sheets import Sheet

MAX_ENTRIES = 50
MAX_WORD_LENGTH = 60
MAX_COOLDOWN = 30
MAX_POOL_DENOMINATOR = 10_000

_LISTS = (
    *("keywords", "spellbook", "items", "abilities"),
    *("limit_breakers", "weapons", "cloaked", "boss_abilities"),
)
_RANGES: dict[str, tuple[Quantity, int]] = {
    "pool": (MIN_POOL, MAX_POOL),
    "ward": (0, FULL_WARD),
    "mana": (0, FULL_MANA),
}


def read_sheet(written: Json, library: Library) -> Sheet:
    sheet = load(written, Sheet, what="The sheet")
    _check_numbers(sheet)
    lists = {field: _entries(getattr(sheet, field), field) for field in _LISTS}

    def named(kind: Kind, field: str) -> tuple[str, ...]:
        return tuple(library.require(kind, name, field=field).name for name in lists[field])

    with about("keywords"):
        keywords = _distinct(name_keyword(each, library).name for each in lists["keywords"])
    with about("spellbook"):
        spellbook = _distinct(str(read_spell(each, library)) for each in lists["spellbook"])
    sheet = replace(
        sheet,
        keywords=keywords,
        spellbook=spellbook,
        nature=_word(sheet.nature, "nature"),
        mood=_word(sheet.mood, "mood"),
        cell=_cell(sheet.cell),
        items=named(Kind.ITEM, "items"),
        abilities=_distinct(named(Kind.ABILITY, "abilities")),
        limit_breakers=_distinct(named(Kind.LIMIT_BREAKER, "limit_breakers")),
        weapons=_distinct(_word(each, "weapons") for each in lists["weapons"]),
        cloaked=tuple(_cloaked(each, library) for each in lists["cloaked"]),
        boss=sheet.boss or bool(lists["boss_abilities"]),
        boss_abilities=_distinct(named(Kind.BOSS_ABILITY, "boss_abilities")),
    )
    classes = [a for a in sheet.abilities if library.get(Kind.ABILITY, a).family is Family.CLASS]
    if len(classes) > 1:
        message = f"A fighter has one class at most, not {listing(classes)}."
        raise Refused(message, rule="T34", field="abilities")
    return sheet


def slots_taken(sheet: Sheet, library: Library) -> set[str]:
    """T3: negative keywords take no slot, and a + form shares its base's."""
    definitions = (library.get(Kind.KEYWORD, name) for name in sheet.keywords)
    return {each.name.rstrip("+ ") for each in definitions if not (each.negative or each.slotless)}


def _check_numbers(sheet: Sheet) -> None:
    for field, (least, most) in _RANGES.items():
        number = getattr(sheet, field)
        if not least <= number <= most:
            raise Refused(f"The {field} must be from {exact(least)} to {most:,}.", field=field)
    if sheet.pool.denominator > MAX_POOL_DENOMINATOR:
        raise Refused("The pool has four decimal places at most.", field="pool")
    if not 0 <= (sheet.dispel_cooldown or 0) <= MAX_COOLDOWN:
        message = f"The dispel cooldown must be from 0 to {MAX_COOLDOWN} rounds."
        raise Refused(message, field="dispel_cooldown")


def _entries(written: tuple[str, ...], field: str) -> list[str]:
    if len(written) > MAX_ENTRIES:
        raise Refused(f"A sheet lists {MAX_ENTRIES} of these at most.", field=field)
    return [each for each in written if plain(each)]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _word(written: str, field: str) -> str:
    if len(word := plain(written)) > MAX_WORD_LENGTH:
        raise Refused(f"Keep this to {MAX_WORD_LENGTH} characters.", field=field)
    return word


def _cloaked(written: str, library: Library) -> str:
    """Whatever is no item is a weapon."""
    item = library.find(Kind.ITEM, written)
    return item.name if item else _word(written, "cloaked")


def _cell(written: str) -> str:
    cell = read_cell(written)
    if written.strip() and cell is None:
        raise Refused("A cell is a letter and a number, from A1 to J10.", field="cell")
    return cell or ""

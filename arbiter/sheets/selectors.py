"""A sheet in words."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from arbiter.sheets.leftovers import leftovers
from arbiter.sheets.models import Sheet
from rules.core.boards import Fact
from rules.core.codec import Json
from rules.core.forms import Field, Kind, is_blank
from rules.core.refusals import Refused


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: {self.before or '–'} → {self.after or '–'}"


@dataclass(frozen=True, slots=True)
class Review:
    """What a storyteller reads of a sheet, and how it differs from the approved version."""

    facts: Sequence[Fact]
    changes: Sequence[Change]
    is_whole: bool


def public_facts(sheet: Sheet, data: Json | None = None) -> Sequence[Fact]:
    """The sheet as anyone may see it: by default, as duels use it."""
    data = sheet.approved if data is None else data
    if data is None:
        return ()
    try:
        return sheet.game.describe_sheet(data, sheet.chronicle.definitions_for(sheet.system))
    except Refused:  # its message could name a cloaked item
        return [Fact(_("Out of date"), _("It uses a rule that this chronicle no longer has."))]


def needs_rest(sheet: Sheet) -> bool:
    """Whether a safe zone would change what the sheet shows."""
    return bool(carried_over(sheet))


def carried_over(sheet: Sheet) -> list[str]:
    """What earlier duels have left on the sheet, as anyone may see it: "Wounds: 3"."""
    if sheet.approved is None or (rested := sheet.game.rested(sheet.approved)) == sheet.approved:
        return []
    when_rested = public_facts(sheet, rested)
    return [f"{f.label}: {f.value}" for f in public_facts(sheet) if f not in when_rested]


def whole_facts(sheet: Sheet, data: Json | None) -> Sequence[Fact]:
    """Everything on the sheet, secrets included."""
    definitions = sheet.chronicle.definitions_for(sheet.system)
    if data is not None and not sheet.game.has_secret_sheets:
        with suppress(Refused):  # one that needs mending is listed field by field, below
            return sheet.game.describe_sheet(data, definitions)
    form = sheet.game.sheet_form(definitions)
    values = form.flatten(data or {})
    repeated = {label for label, n in Counter(f.label for f in form.fields).items() if n > 1}
    in_fields = [
        Fact(
            f"{section.title}: {field.label}" if field.label in repeated else field.label,
            _said(field, values[field.name]),
        )
        for section in form.sections
        for field in section.fields
        if not is_blank(values.get(field.name))
    ]
    others = leftovers(form, data or {})
    return [*in_fields, *(Fact(_label(path), str(value)) for path, value in others)]


def warnings_about(sheet: Sheet) -> Sequence[str]:
    """What the owner should know of a sheet that has just been read, and so is legal."""
    return sheet.game.sheet_warnings(sheet.data, sheet.chronicle.definitions_for(sheet.system))


def review_of(sheet: Sheet, *, is_whole: bool) -> Review:
    read = whole_facts if is_whole else public_facts
    facts = read(sheet, sheet.data)
    changes = () if sheet.approved is None else _changes(read(sheet, sheet.approved), facts)
    renamed = [Change(_("Name"), sheet.name, sheet.proposed_name)] if sheet.proposed_name else []
    return Review(facts, [*renamed, *changes], is_whole)


def _changes(before: Sequence[Fact], after: Sequence[Fact]) -> list[Change]:
    old, new = _by_label(before), _by_label(after)
    pairs = (Change(label, old.get(label, ""), new.get(label, "")) for label in old | new)
    return [change for change in pairs if change.before != change.after]


def _by_label(facts: Sequence[Fact]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for fact in facts:
        values.setdefault(fact.label, []).append(fact.value)
    return {label: "\n".join(each) for label, each in values.items()}


def _label(path: Sequence[str]) -> str:
    """("items", "0", "max_uses") is "Items 1 max uses"; a named entry, "Skills: Healing"."""
    words = (str(int(key) + 1) if key.isdecimal() else key.replace("_", " ") for key in path)
    return str(capfirst((": " if path[-1][:1].isupper() else " ").join(words)))


def _said(field: Field, value: Any) -> str:
    if value is True:
        return _("Yes")
    labels = {choice.value: choice.label for choice in field.choices}
    items = value if isinstance(value, list) else [value]
    return ("\n" if field.kind is Kind.LINES else ", ").join(
        labels.get(str(item), str(item)) for item in items
    )

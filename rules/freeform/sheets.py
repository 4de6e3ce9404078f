"""A freeform character. It needs only a name; the rest is for the opponent and judges to read."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.core.boards import Fact
from rules.core.codec import Json, Value, dump, load, tidied
from rules.core.forms import Field, Form, Kind, Section
from rules.freeform.lines import Lines, read_gauges

MAX_STYLE_LENGTH = 300
MAX_DESCRIPTION_LENGTH = 3_000


class Sheet(Value, frozen=True):
    style: Annotated[str, Meta(max_length=MAX_STYLE_LENGTH)] = ""
    abilities: Annotated[str, Meta(max_length=MAX_DESCRIPTION_LENGTH)] = ""
    limits: Annotated[str, Meta(max_length=MAX_DESCRIPTION_LENGTH)] = ""
    gauges: Lines = ()


_FIELDS = (
    Field("style", "How they fight", placeholder="A duelling cane and a bad temper"),
    Field("abilities", "What they can do", Kind.PARAGRAPH),
    Field("limits", "What they cannot", Kind.PARAGRAPH),
    Field("gauges", "Gauges of their own", Kind.LINES, "One to a line, such as “Mana 20”."),
)
SHEET_FORM = Form((Section("The character", _FIELDS, "All of this is optional, and public."),))


def read_sheet(written: Json) -> Sheet:
    sheet = load(tidied(written), Sheet, what="The sheet")
    return replace(sheet, gauges=tuple(map(str, read_gauges(sheet.gauges))))


def write_sheet(sheet: Sheet) -> Json:
    return {name: value for name, value in dump(sheet).items() if value}


def describe_sheet(sheet: Sheet) -> list[Fact]:
    values = (sheet.style, sheet.abilities, sheet.limits, ", ".join(sheet.gauges))
    return [Fact(field.label, value) for field, value in zip(_FIELDS, values, strict=True) if value]

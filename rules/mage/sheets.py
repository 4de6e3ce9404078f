"""A mage's sheet (M2): how it is read, asked for and shown."""

from typing import Any

import msgspec

from rules.core.boards import Fact
from rules.core.codec import Json, Value, dump, load, tidied
from rules.core.forms import Field, Form, Kind, Section
from rules.core.refusals import Refused
from rules.mage.arcana import Arcanum, read_arcanum

MAX_DOTS = 5
MAX_POINTS = 100


class Sheet(Value, frozen=True):
    arcana: dict[Arcanum, int]
    gnosis: int = 1
    presence: int = 1
    composure: int = 1
    resolve: int = 1
    intimidation: int = 0
    mana: int = 0
    willpower: int | None = None

    @property
    def full_willpower(self) -> int:
        return self.willpower or self.resolve + self.composure

    @property
    def known(self) -> list[Arcanum]:
        """The Arcana that can be taken up, the strongest first."""
        return sorted(self.arcana, key=lambda arcanum: (-self.arcana[arcanum], arcanum))

    def dots(self, arcanum: Arcanum) -> int:
        return self.arcana.get(arcanum, 0)


def _trait(name: str, least: int, most: int, initial: int | None, hint: str = "") -> Field:
    return Field(
        name,
        name.removeprefix("arcana.").capitalize(),
        Kind.INTEGER,
        hint,
        initial=initial,
        minimum=least,
        maximum=most,
        narrow=True,
    )


_POWER = (
    _trait("gnosis", 1, 10, 2, "Your raw power: a die in every attack."),
    _trait("mana", 0, MAX_POINTS, 5, "A point buys one die."),
)
_ARCANA = tuple(_trait(f"arcana.{arcanum}", 0, MAX_DOTS, None) for arcanum in Arcanum)
_NERVE = (
    _trait("presence", 1, 10, 2),
    _trait("composure", 1, 10, 3),
    _trait("resolve", 1, 10, 3),
    _trait("intimidation", 0, 10, 1),
    _trait("willpower", 1, MAX_POINTS, None, "Leave it empty for Resolve + Composure."),
)
_ARCANA_HELP = (
    "The ten kinds of magic, each from 0 to 5 dots. You need dots in two: one to attack with, your "
    "Sword, and one to defend with, your Shield."
)
SHEET_FORM = Form(
    (
        Section("Power", _POWER),
        Section("Arcana", _ARCANA, _ARCANA_HELP),
        Section("Nerve", _NERVE, "Trash Talk decides who goes first. Willpower is your health."),
    )
)


def read_sheet(written: Json) -> Sheet:
    data = tidied(load(written, Json, what="The sheet"))
    sheet = load({**data, "arcana": _spelled(data.get("arcana", {}))}, Sheet, what="The sheet")
    values = SHEET_FORM.flatten(dump(sheet))
    for field in SHEET_FORM.fields:
        least, most = field.minimum or 0, field.maximum or 0
        if not least <= (value := values.get(field.name, least)) <= most:
            message = f"{field.label} runs from {least} to {most}, so it cannot be {value}."
            raise Refused(message, rule="M2", field=field.name)
    arcana = {arcanum: dots for arcanum in sheet.known if (dots := sheet.dots(arcanum))}
    if len(arcana) < 2:
        message = "A duelist needs dots in two Arcana or more: one for a Sword, one for a Shield."
        raise Refused(message, rule="M4", field="arcana")
    return msgspec.structs.replace(sheet, arcana=arcana)


def write_sheet(sheet: Sheet) -> Json:
    """The sheet as JSON. Defaults are written too, or a form would fill in its own."""
    traits: Json = dump(msgspec.structs.asdict(sheet))
    return {name: value for name, value in traits.items() if value is not None}


def describe(sheet: Sheet) -> list[Fact]:
    return [
        Fact("Gnosis", str(sheet.gnosis)),
        Fact("Arcana", describe_arcana(sheet)),
        Fact("Willpower", str(sheet.full_willpower), "M2"),
        Fact("Mana", str(sheet.mana)),
        Fact("Presence", str(sheet.presence)),
        Fact("Composure", str(sheet.composure)),
        Fact("Resolve", str(sheet.resolve)),
        Fact("Intimidation", str(sheet.intimidation)),
    ]


def describe_arcana(sheet: Sheet) -> str:
    return ", ".join(f"{arcanum} {sheet.dots(arcanum)}" for arcanum in sheet.known)


def _spelled(arcana: Any) -> Any:
    if not isinstance(arcana, dict):
        return arcana
    return {read_arcanum(name, field="arcana"): dots for name, dots in tidied(arcana).items()}

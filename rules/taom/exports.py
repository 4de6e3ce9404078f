"""What the export of a running duel may show."""

from msgspec.structs import replace

from rules.core.codec import Json, dump
from rules.core.setup import Entrant, Setup
from rules.taom.definitions import Kind
from rules.taom.library import Library
from rules.taom.orders import Plan
from rules.taom.reading.definitions import read_definitions, read_library
from rules.taom.reading.orders import respelled_plans
from rules.taom.reading.sheets import read_sheet
from rules.taom.views import View

_PUBLIC = ("react", "respond", "dispel", "adapt", "postpone", "prose", "decoy")


def public_order(order: Json) -> Json | None:
    """T25: all but the anticipation. A spell cast in its place was seen, so that stays."""
    shown = {key: value for key, value in order.items() if key in _PUBLIC}
    plan = respelled_plans(order.get("anticipate"))
    return shown | {"anticipate": plan} if plan["do"] == [Plan.CAST] else shown


def public_setup(setup: Setup, view: View) -> Setup:
    library = read_library(setup.definitions)
    known = {(each.kind, each.name) for each in view.definitions}
    own = read_definitions(setup.definitions)
    return replace(
        setup,
        seats=tuple(_public_seat(seat, view, library) for seat in setup.seats),
        definitions=tuple(dump(each) for each in own if (each.kind, each.name) in known),
    )


def _public_seat(seat: Entrant, view: View, library: Library) -> Entrant:
    """What has come out since the start is kept, so that the steps shown still play."""
    sheet, fighter = read_sheet(seat.sheet, library), view.fighter(seat.name)
    shown = replace(
        sheet,
        spellbook=tuple(each for each in sheet.spellbook if _name(each) in fighter.revealed),
        limit_breakers=tuple(each for each in sheet.limit_breakers if each in fighter.revealed),
        cloaked=tuple(each for each in sheet.cloaked if each in fighter.revealed),
        boss_abilities=tuple(
            name
            for name in sheet.boss_abilities
            if name in fighter.revealed or not library.get(Kind.BOSS_ABILITY, name).cloaked
        ),
    )
    return replace(seat, sheet=dump(shown))


def _name(spell: str) -> str:
    return spell.rpartition("(")[0]

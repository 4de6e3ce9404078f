"""The workshop, where a chronicle adds its own definitions and corrects the stock ones."""

from collections.abc import Sequence

from rules.core.codec import Json
from rules.core.forms import Choice, Form
from rules.core.parts import Workshop
from rules.spell_duel.descriptions import describe_power
from rules.spell_duel.forms.power import POWER_FORM
from rules.spell_duel.library import KIND, read_power, write_power
from rules.spell_duel.powers import Power
from rules.spell_duel.stock import STOCK
from rules.spell_duel.traits import RANKS

_CASTER, _FOE = "Caster", "Foe"


class PowerWorkshop(Workshop):
    kinds = (Choice(KIND, "Power", "A spell. Give it a stock power's name to correct that one."),)

    def stock(self) -> Sequence[Json]:
        return [write_power(power) for power in STOCK]

    def form(self, kind: str, others: Sequence[Json]) -> Form:
        return POWER_FORM

    def read(self, definition: Json, others: Sequence[Json]) -> Json:
        return write_power(read_power(definition))

    def describe(self, definition: Json) -> Sequence[str]:
        return describe_power(read_power(definition))

    def sample(self, definition: Json, others: Sequence[Json]) -> Json:
        power = read_power(definition)
        sheet = {"skills": {"Spellcasting": "d10"}, "rank": RANKS[-1], "power_points": 30}
        return {
            "system": "spell_duel",
            "seed": "sample",
            "options": {"creature_duel": power.does("summon")},
            "definitions": [*others, write_power(power)],
            "deck": ["AS", "2C", "KS", "3C", "QS", "4C"],
            "seats": [
                {"name": _CASTER, "sheet": {**sheet, "powers": [power.name], "bennies": 0}},
                {"name": _FOE, "sheet": {"bennies": 0}},
            ],
            "steps": _sample_steps(power),
        }

    def from_form(self, kind: str, filled: Json) -> Json:
        clauses = [
            {**clause, "sides": int(clause.get("sides", 6))}
            for clause in filled.get("clauses", ())
            if clause.get("do")
        ]
        return {"kind": kind, **filled, "clauses": clauses}

    def to_form(self, definition: Json) -> Json:
        clauses = [{**c, "sides": str(c.get("sides", 6))} for c in definition.get("clauses", ())]
        return {**definition, "clauses": clauses}


def _sample_steps(power: Power) -> list[Json]:
    """The power is cast as early as it may be, with dice that let it work."""
    cast = {
        "orders": {_CASTER: {"actions": [{"do": "cast", "power": power.name}]}},
        "rolls": {
            _CASTER: {"cast": [5], "cast.wild": [2]},
            _FOE: {"resist": [2], "resist.wild": [2]},
        },
    }
    if power.harm == "none":
        return [cast]
    waiting: list[Json] = [{"orders": {seat: {"actions": []}}} for seat in (_CASTER, _FOE) * 2]
    return [*waiting, {"orders": {_CASTER: {"card": "AS"}, _FOE: {"card": "2C"}}}, cast]

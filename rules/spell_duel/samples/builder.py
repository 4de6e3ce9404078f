"""Writes a sample duel by playing it, so that every step of the script is one that can happen."""

from rules.core.codec import Json, dump, load
from rules.core.playback import Playback
from rules.core.script import ScriptStep, read_script
from rules.spell_duel.power_definitions import write_power
from rules.spell_duel.powers import Clause, Power
from rules.spell_duel.state import Table, asked
from rules.spell_duel.traits import RANKS

CASTER, FOE = "Caster", "Foe"
DECK = ("AS", "2C", "KS", "3C", "QS", "4C")  # the caster always acts first

# Powers of the sample's own, since a chronicle may have changed the stock ones.
DART = Power("Practice Dart", "Evocation", 1, (Clause("damage", 2),), harm="injures")
GUARD = Power("Practice Guard", "Abjuration", 6, (Clause("armor"),), aim="self", lasting=True)
SCARE = Power(
    "Practice Scare", "Necromancy", 1, (Clause("fear", 0),), resistance="roll", resisted_by="Spirit"
)

_PRACTICE = (DART, GUARD, SCARE)
_SKILLS = ("Spellcasting", "Occult", "Taunt", "Intimidation", "Persuasion", "Fighting")
_SHEET = {
    "skills": dict.fromkeys(_SKILLS, "d10"),
    "rank": RANKS[-1],
    "power_points": 40,
    "weapon": {"name": "a staff", "bonded": True},
}
# Actions succeed without a raise, and nobody resists them.
_FACES = {"cast": 7, "test": 5, "attack": 9, "occult": 7, "resist": 2, "damage": 3, "recover": 5}
_SPARE_FACES = 40


def cast(power: Power) -> Json:
    return {"do": "cast", "power": power.name}


class Sample:
    def __init__(
        self, definition: Json, caster: Json, foe: Json, options: Json, deck: tuple[str, ...] = DECK
    ) -> None:
        practice = [power.name for power in _PRACTICE]
        caster = {**_SHEET, **caster, "powers": [*practice, *caster.get("powers", ())]}
        self.script: Json = {
            "system": "spell_duel",
            "seed": "sample",
            "options": options,
            "definitions": [*map(write_power, _PRACTICE), definition],
            "deck": list(deck),
            "seats": [
                {"name": CASTER, "sheet": caster},
                {"name": FOE, "sheet": {**_SHEET, "powers": practice, "bennies": 0, **foe}},
            ],
            "steps": [],
        }
        self._playback = Playback.begin(read_script(self.script))

    @property
    def table(self) -> Table:
        table: Table = self._playback.position.state.table
        return table

    def turn(
        self, seat: str, *actions: Json, order: Json | None = None, **faces: list[int]
    ) -> None:
        """Wait for the seat's turn and play it. `faces` are the first of anyone's such dice."""
        self.wait_for(seat)
        self.answer({seat: {"actions": list(actions), **(order or {})}}, **faces)

    def wait_for(self, seat: str, round: int = 1) -> None:
        while not (table := self.table).outcome:
            if table.phase == "turn" and table.queue[0] == seat and table.round >= round:
                return
            system, state = self._playback.referee.system, self._playback.position.state
            self.answer({s: system.default_order(system.view(state, s)) for s in asked(table)})

    def answer(self, orders: Json, **faces: list[int]) -> None:
        rolls = {}
        for purpose in dict.fromkeys((*_FACES, *faces)):
            rolls[purpose] = [*faces.get(purpose, ()), *[_FACES.get(purpose, 2)] * _SPARE_FACES]
            if purpose not in ("damage", "fear"):
                rolls[f"{purpose}.wild"] = [2] * _SPARE_FACES
        self._play({"orders": orders, "rolls": {CASTER: rolls, FOE: rolls}})

    def adjust(self, seat: str, number: str, amount: int) -> None:
        self._rule({"do": "adjust", "seat": seat, "number": number, "amount": amount})

    def add_status(self, seat: str, status: str) -> None:
        self._amend(seat, "add_status", {"status": status})

    def add_power(self, seat: str, power: Power) -> None:
        self._amend(seat, "add_power", {"power": power.name})

    def _amend(self, seat: str, change: str, details: Json) -> None:
        self._rule({"do": "amend", "seat": seat, "change": change, "details": details})

    def _rule(self, ruling: Json) -> None:
        self._play({"rulings": [{**ruling, "reason": "To set the scene."}]})

    def _play(self, written: Json) -> None:
        if not self.table.outcome:
            step = load(written, ScriptStep)
            self._playback.play(step)
            self.script["steps"].append(dump(step))

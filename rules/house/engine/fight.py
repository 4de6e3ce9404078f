"""A duel while one step is worked out. It is the only mutable thing in the game."""

from collections.abc import Sequence
from typing import Any

from rules.core.dice import Dice
from rules.core.events import Event, Part
from rules.core.formulas import Formula, Name, Number, Thrown, figure, roll
from rules.core.system import Advance, Outcome
from rules.house import keys
from rules.house.building.compiling import game_of
from rules.house.building.glossary import Known
from rules.house.definition import Who
from rules.house.game import Line, Stage
from rules.house.keys import Key
from rules.house.state import Fighter, State, Values


class Side:
    """One fighter, and the duel in that fighter's eyes."""

    __slots__ = ("_both", "foe_name", "name", "values")

    def __init__(self, name: str, values: Values, foe_name: str, foe_values: Values) -> None:
        self.name, self.values, self.foe_name = name, values, foe_name
        self._both = values, foe_values

    def __getitem__(self, key: str) -> Number:
        return self.values.get(key, 0)

    def lookup(self, key: Key) -> Number:
        return self._both[key[0]].get(key[1], 0)

    def holds(self, condition: Formula | None) -> bool:
        return condition is None or bool(condition.value(self.lookup))

    def worth(self, formula: Formula | None) -> Number:
        return formula.value(self.lookup) if formula else 0

    def throw(self, formula: Formula, dice: Dice, purpose: str) -> Thrown:
        return roll(formula, dice, self.name, purpose, self.lookup, self._label)

    def narrate(self, line: Line) -> str:
        return "".join([part if isinstance(part, str) else self._filled(part) for part in line])

    def supposing(self, values: Values) -> "Side":
        return Side(self.name, self.values | values, self.foe_name, self._both[keys.FOE])

    def _label(self, name: Name) -> str:
        label = name.label if isinstance(name, Known) else name.words
        return f"{self.foe_name}'s {label}" if name.key[0] == keys.FOE else label

    def _filled(self, place: Name) -> str:
        side, key = place.key
        return figure(self.lookup(place.key)) if key else (self.name, self.foe_name)[side]


class Fight:
    def __init__(self, state: State) -> None:
        self.state = state
        self.game = game_of(state.game)
        first, second = state.fighters
        mine, theirs = first.unpacked(), second.unpacked()
        self.sides = (
            Side(first.name, mine, second.name, theirs),
            Side(second.name, theirs, first.name, mine),
        )
        self.turn, self.stage_number, self.attacker = state.turn, state.stage, state.attacker
        self.outcome: Outcome | None = state.outcome
        self.ending = state.ending
        self.events: list[Event] = []

    @property
    def stage(self) -> Stage:
        return self.game.stages[self.stage_number]

    @property
    def round(self) -> int:
        return (self.turn - 1) // self.game.turns_a_round + 1

    def side(self, name: str | None) -> Side:
        return self.sides[name == self.sides[1].name]

    def foe(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def those(self, who: Who) -> Sequence[Side]:
        """The fighters who have this part in the turn."""
        if not self.game.alternates:
            return self.sides
        attacker, defender = self.sides[self.attacker], self.sides[1 - self.attacker]
        if who == "both":
            return attacker, defender
        return (attacker,) if who == "attacker" else (defender,)

    def tell(
        self,
        kind: str,
        text: str,
        side: Side | None,
        rule: str,
        arithmetic: str = "",
        part: Part = Part.EFFECT,
        **numbers: Any,
    ) -> None:
        seat = side.name if side else ""
        self.events.append(Event(kind, text, part, seat, rule, arithmetic, numbers=numbers))

    def frozen(self, asked: Sequence[str], *, steps: int) -> Advance[State]:
        first, second = (Fighter.of(side.name, side.values) for side in self.sides)
        state = State(
            self.state.game,
            (first, second),
            () if self.outcome else tuple(asked),
            self.turn,
            self.stage_number,
            self.attacker,
            self.state.steps + steps,
            self.outcome,
            self.ending,
        )
        return Advance(state, self.events)

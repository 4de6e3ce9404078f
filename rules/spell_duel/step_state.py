"""The mutable copy of a duel that one step works on, and where its chance comes from."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.events import Event, Part, Secret
from rules.core.rulings import Waivers
from rules.core.system import Advance
from rules.spell_duel.blows import Blow
from rules.spell_duel.fighters import Effect
from rules.spell_duel.state import Secrets, State, Table
from rules.spell_duel.trait_rolls import TraitRoll


class Result(NamedTuple):
    success: bool = False
    raised: bool = False
    critical: bool = False


class Contest(NamedTuple):
    """An opposed roll. The defender rolls only if the actor has `reached` the target number."""

    reached: bool = False
    won: bool = False
    raised: bool = False
    critical: bool = False
    defender_critical: bool = False


class Hit(NamedTuple):
    """A blow after any Soak."""

    landed: bool = False
    wounds: int = 0
    soaked: bool = False  # every Wound, which clears Shaken too
    broke_barrier: bool = False


class Chance(ABC):
    """Where chance comes from: the dice, or a forecast that tries every way they could fall.

    Each method also spends the Bennies that standing instructions call for.
    """

    @abstractmethod
    def roll(self, step: "StepState", check: TraitRoll) -> Result: ...

    @abstractmethod
    def contest(self, step: "StepState", actor: TraitRoll, defender: TraitRoll) -> Contest: ...

    @abstractmethod
    def strike(self, step: "StepState", blow: Blow) -> Hit: ...

    @abstractmethod
    def plain(self, step: "StepState", who: str, purpose: str, sides: int) -> int:
        """One die that does not ace. The next event shows it."""


@dataclass
class StepState:
    table: Table
    secrets: Secrets
    chance: Chance
    dice: Dice
    waivers: Waivers = field(default_factory=Waivers)
    events: list[Event] = field(default_factory=list)
    untold_dice: list[dict[str, Any]] = field(default_factory=list)

    def finish(self) -> Advance[State]:
        return Advance(State(self.table, self.secrets), self.events, bool(self.secrets.held))

    def tell(
        self,
        kind: str,
        text: str,
        who: str,
        rule: str,
        *,
        arithmetic: str = "",
        part: Part = Part.EFFECT,
        secret: Secret | None = None,
        **numbers: Any,
    ) -> None:
        if self.untold_dice:
            numbers["dice"], self.untold_dice = self.untold_dice, []
        seat = who and self.table[who].seat
        self.events.append(Event(kind, text, part, seat, rule, arithmetic, "", numbers, secret))

    def set(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def hide(self, **changes: Any) -> None:
        self.secrets = replace(self.secrets, **changes)

    def change(self, name: str, **changes: Any) -> None:
        fighters = self.table.fighters
        self.set(fighters=tuple(replace(f, **changes) if f.name == name else f for f in fighters))

    def add(self, name: str, effect: Effect) -> None:
        """Add an effect. Of two from the same source the stronger stands, or else the newer."""

        def is_same(other: Effect) -> bool:
            source = (effect.kind, effect.power, effect.detail, effect.twin)
            return (other.kind, other.power, other.detail, other.twin) == source

        effects = self.table[name].effects
        if not any(is_same(old) and abs(old.amount) > abs(effect.amount) for old in effects):
            self.change(name, effects=(*(old for old in effects if not is_same(old)), effect))

    def drop(self, name: str, ended: Callable[[Effect], bool]) -> None:
        self.change(name, effects=tuple(e for e in self.table[name].effects if not ended(e)))

    def clear(self, name: str, *kinds: str) -> None:
        self.drop(name, lambda effect: effect.kind in kinds)

    def spend_benny(self, name: str) -> None:
        self.change(name, bennies=self.table[name].bennies - 1)

    def pay(self, name: str, cost: int) -> str:
        """Take Power Points, and return the arithmetic."""
        before = self.table[name].power_points
        self.change(name, power_points=max(before - cost, 0))
        return f"{before} − {min(cost, before)} = {max(before - cost, 0)} Power Points"

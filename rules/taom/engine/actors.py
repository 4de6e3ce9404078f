"""Fighters and spells while a round is being resolved. Each wraps a frozen value, its `now`."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.taom.clauses.sources import Source, fighter_sources
from rules.taom.library import Library
from rules.taom.numbers import Quantity
from rules.taom.orders import Order, Plan, React, Reaction, Slot
from rules.taom.state import GONE, Cast, Fighter, Secrets, Stage
from rules.taom.vocabulary import Trait

NO_ORDER = Order()


class Actor(Struct, eq=False):
    """A fighter, their order, and what has befallen them so far this round."""

    name: str
    before: Fighter  # as the round began
    now: Fighter
    secrets: Secrets
    sources: tuple[Source, ...]
    order: Order = NO_ORDER
    reacts: tuple[React, ...] = ()
    plans: tuple[Plan, ...] = ()  # last round's anticipation, while it is in force
    foiled: tuple[tuple[Slot, str], ...] = ()  # T24: the options that were predicted
    verdicts: tuple[str, ...] = ()  # what predictions did to the new anticipation
    keeps_anticipation: bool = True
    ledger: list[tuple[str, Quantity]] = []  # mana, due at the end
    owed: Quantity = 0
    cast_names: tuple[str, ...] = ()
    failed_names: tuple[str, ...] = ()
    spies_on: dict[str, str] = {}  # whose new plan they will learn, and by which rule
    knocked_back_in: int = -1  # the step in which phase 3 knocked them back
    first_struck_in: int | None = None  # T5
    response_fails: str = ""  # the rule that makes it fail
    dispels_a_cast: bool = False  # in the react or the respond
    has_dispelled: bool = False
    has_coped: bool = False
    is_hurt: bool = False
    is_spared: bool = False

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def equip(self, library: Library, **changes: Any) -> None:
        """A change to the items, abilities or statuses."""
        self.set(**changes)
        self.sources = fighter_sources(library, self.now, self.secrets)

    def disclose(self, name: str) -> None:
        if name not in self.now.revealed:
            self.set(revealed=(*self.now.revealed, name))

    def react(self, do: Reaction) -> React | None:
        for each in self.reacts:
            if each.do is do:
                return each
        return None

    def is_foiled(self, slot: Slot, option: str) -> bool:
        return bool(self.foiled) and (slot, option) in self.foiled

    def is_enemy_of(self, other: "Actor") -> bool:
        return self.now.side != other.now.side

    def is_opposed_by(self, flight: "Flight") -> bool:
        return self.is_enemy_of(flight.caster)


class Flight(Struct, eq=False):
    """A spell in play."""

    now: Cast
    caster: Actor
    sources: tuple[Source, ...]
    label: str  # "Ada's Blade Bolt"
    is_new: bool = False  # paid for or cast in this round
    passes: bool = False  # set by a clause, to skip the clash at hand

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def enter(self, stage: Stage) -> None:
        self.now = replace(self.now, stage=stage)

    def has(self, trait: Trait) -> bool:
        return trait in self.now.profile.traits

    @property
    def is_gone(self) -> bool:
        return self.now.stage is GONE

"""The duel in two parts: the table, which is public, and the secrets beside it."""

from typing import Literal

from rules.core.codec import Value
from rules.core.system import Outcome
from rules.spell_duel.fighters import Effect, Fighter
from rules.spell_duel.options import Options
from rules.spell_duel.orders import Order
from rules.spell_duel.powers import Power
from rules.spell_duel.statuses import GONE

LAST_ROUND = 3
VERSION = 2  # of the rules; docs/spell-duel.md lists what a duel begun under version 1 keeps

# "resume" follows a ruling that leaves nobody to act: only a step has dice to deal on with.
Phase = Literal["turn", "counter", "reveal", "resume"]


class Table(Value, frozen=True):
    terms: Options
    powers: tuple[Power, ...]
    fighters: tuple[Fighter, ...]
    phase: Phase = "turn"
    bout: int = 1
    round: int = 0
    queue: tuple[str, ...] = ()  # who has yet to act this round
    face_up: tuple[str, ...] = ()  # since the last shuffle
    ordinary: bool = False  # the duel's own rules have given way to ordinary combat
    in_breach: str = ""  # the side that has lost, and fights on
    clock: int = 0
    outcome: Outcome | None = None
    version: int = 1

    def __getitem__(self, name: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise KeyError(name)

    def power(self, name: str) -> Power:
        return next(power for power in self.powers if power.name == name)

    def powers_of(self, name: str) -> list[Power]:
        return [self.power(power) for power in self[name].sheet.powers]

    @property
    def is_early(self) -> bool:
        """Rounds 1 and 2: no attacks, and raises move Hole Cards."""
        return self.round < LAST_ROUND and not self.ordinary

    @property
    def duelists(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.master]

    @property
    def standing(self) -> list[Fighter]:
        return [duelist for duelist in self.duelists if not duelist.out]

    @property
    def present(self) -> list[Fighter]:
        """The fighters still in the duel. In one to the death, that includes the fallen."""
        to_the_death = self.terms.is_to_the_death
        return [f for f in self.fighters if not f.out or (to_the_death and f.out not in GONE)]

    def is_present(self, name: str) -> bool:
        return any(fighter.name == name for fighter in self.present)

    def can_act(self, name: str) -> bool:
        return any(fighter.name == name and not fighter.out for fighter in self.fighters)

    def foes(self, name: str) -> list[Fighter]:
        side = self[name].side
        return [fighter for fighter in self.present if fighter.side != side]

    def rivals(self, name: str) -> list[Fighter]:
        """The opposing duelists who are on their feet."""
        return [foe for foe in self.foes(name) if not foe.master and not foe.out]

    def friends(self, name: str) -> list[Fighter]:
        side = self[name].side
        return [fighter for fighter in self.fighters if fighter.side == side and not fighter.out]

    def creatures(self, master: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.master == master]

    def watchers(self, name: str) -> list[str]:
        """Those who are watching, and have the wits left to answer (S20)."""
        alert = (self[watcher] for watcher in self[name].watched_by)
        return [w.name for w in alert if not (w.out or w.is_("stunned") or w.is_("controlled"))]

    def in_effect(self) -> list[tuple[Fighter, Effect]]:
        """Every power that is at work, with whoever bears it."""
        return [
            (fighter, effect)
            for fighter in self.fighters
            for effect in (*fighter.effects, fighter.summoning)
            if effect and effect.power
        ]


class Secrets(Value, frozen=True):
    hands: dict[str, tuple[str, ...]] = {}
    discarded: tuple[str, ...] = ()
    stacked: tuple[str, ...] = ()  # what is left of a script's fixed deck
    held: Order | None = None  # a watched turn, until its watchers have answered


class State(Value, frozen=True):
    table: Table
    secrets: Secrets


class Glimpse(Value, frozen=True):
    """S7: all that a watcher learns of a sealed turn."""

    power: str
    cost: int


class View(Value, frozen=True):
    table: Table
    hand_sizes: dict[str, int]
    seat: str = ""
    hand: tuple[str, ...] = ()
    glimpse: Glimpse | None = None

    @property
    def me(self) -> Fighter:
        return self.table[self.seat]


def view_of(state: State, seat: str | None) -> View:
    table, hands = state.table, state.secrets.hands
    sizes = {duelist.name: len(hands.get(duelist.name, ())) for duelist in table.duelists}
    if seat not in sizes:
        return View(table, sizes)
    glimpse = None
    cast = state.secrets.held and state.secrets.held.first_cast
    if cast and seat in table.watchers(table.queue[0]):
        glimpse = Glimpse(cast.power, table.power(cast.power).price(cast.extra))
    return View(table, sizes, seat, hands.get(seat, ()), glimpse)


def asked(table: Table) -> list[str]:
    if table.outcome:
        return []
    match table.phase:
        case "turn":
            return [table.queue[0]]
        case "counter":
            return table.watchers(table.queue[0])
        case "reveal":
            return [duelist.name for duelist in table.standing]
        case "resume":
            return [table.standing[0].name]

"""A mutable copy of a duel's state, made for one round or ruling."""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.events import Event, Part
from rules.core.rulings import Waivers
from rules.taom.arena import Arena
from rules.taom.clauses.sources import fighter_sources, spell_sources
from rules.taom.engine.actors import Actor, Flight
from rules.taom.library import library_of
from rules.taom.options import Extension
from rules.taom.state import GONE, STEPS, Cast, State

if TYPE_CHECKING:
    from rules.taom.definitions import Effect
    from rules.taom.engine.triggers import Firing

T = TypeVar("T")


class Fight:
    """A duel while a round or a ruling is being worked out, with the events told so far.

    `perform` carries out a clause's effect. It is passed in because effects import the engine.
    """

    def __init__(
        self,
        state: State,
        dice: Dice,
        waivers: Waivers,
        perform: Callable[["Firing", "Effect"], None],
    ) -> None:
        self.state = state
        self.dice = dice
        self.waivers = waivers
        self.perform = perform
        self.library = library = library_of(state.definitions)
        self.options = state.options
        self.arena = Arena(state.options, state.round, state.band, len(state.fighters))
        self.round = state.round
        self.step = (state.round - 1) * STEPS
        self.when = ""
        self.casts_made = state.casts_made
        # By name, so that nothing can depend on who took which seat.
        self.actors: dict[str, Actor] = {}
        for fighter in sorted(state.fighters, key=attrgetter("name")):
            secrets = state.secrets[fighter.name]
            sources = fighter_sources(library, fighter, secrets)
            self.actors[fighter.name] = Actor(fighter.name, fighter, fighter, secrets, sources)
        self.flights = list(map(self.flight, state.spells))
        self.arrivals: list[Flight] = []  # active, and yet to look for a clash
        self.events: list[Event] = []
        self.telltales: list[tuple[int, str]] = []  # events that show what a seat did this round
        self.chain: list[tuple[str, str, str]] = []  # the triggers now firing, outermost first
        self.firings = 0
        self.is_past_coping = False

    def flight(self, cast: Cast) -> Flight:
        spell = cast.spell
        sources = spell_sources(self.library, spell, cast.source)
        return Flight(cast, self.actors[cast.caster], sources, f"{cast.caster}'s {spell.name}")

    def uses(self, extension: Extension) -> bool:
        return extension in self.options.extensions

    def sets_aside(self, rule: str, actor: Actor) -> bool:
        return bool(self.waivers.granted) and self.waivers.set_aside(actor.name, rule)

    def standing(self) -> list[Actor]:
        return [actor for actor in self.actors.values() if not actor.now.out]

    def enemies_of(self, actor: Actor) -> list[Actor]:
        return [other for other in self.standing() if other.is_enemy_of(actor)]

    def targets_of(self, flight: Flight) -> list[Actor]:
        targets = []
        for name in flight.now.targets:
            if not (actor := self.actors[name]).now.out:
                targets.append(actor)
        return targets

    def incoming(self, actor: Actor) -> list[Flight]:
        """T29: the attacks on their way to a fighter."""
        return [f for f in self.flights if actor.name in f.now.targets and f.now.is_a_threat]

    def by_lot(self, things: list[T]) -> list[T]:
        """T12: in an order that the duel's dice choose."""
        left = list(things)
        return [left.pop(self.dice.roll("", "order", n).face - 1) for n in range(len(left), 0, -1)]

    def tell(
        self,
        kind: str,
        text: str,
        about: Actor | Flight,
        rule: str = "",
        arithmetic: str = "",
        numbers: dict[str, Any] | None = None,
        part: Part = Part.EFFECT,
    ) -> None:
        """Log an event about a spell, or about what happened to a fighter."""
        if isinstance(about, Flight):
            seat = about.caster.name
            if about.is_new:
                self.telltales.append((len(self.events), seat))
        else:
            seat = about.name
        self.events.append(
            Event(kind, text, part, seat, rule, arithmetic, self.when, numbers or {})
        )

    def tell_action(
        self,
        kind: str,
        text: str,
        actor: Actor,
        rule: str = "",
        arithmetic: str = "",
        numbers: dict[str, Any] | None = None,
    ) -> None:
        """Log something that a fighter did."""
        self.telltales.append((len(self.events), actor.name))
        self.tell(kind, text, actor, rule, arithmetic, numbers)

    def mark_telltale(self, actor: Actor) -> None:
        """Note that the last event shows what this fighter did, so that T51 can hide it."""
        self.telltales.append((len(self.events) - 1, actor.name))

    def to_state(self, **changes: Any) -> State:
        return replace(
            self.state,
            fighters=tuple([self.actors[each.name].now for each in self.state.fighters]),
            secrets={name: actor.secrets for name, actor in self.actors.items()},
            spells=tuple([each.now for each in self.flights if each.now.stage is not GONE]),
            band=self.arena.band,
            casts_made=self.casts_made,
            **changes,
        )

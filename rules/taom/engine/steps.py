"""T12: the seven phases of a step."""

from rules.taom.engine import (
    actions,
    casting,
    coping,
    dispelling,
    flights,
    landing,
    moving,
    statuses,
)
from rules.taom.engine.actors import NO_ORDER, Actor, Flight
from rules.taom.engine.casting import Intent
from rules.taom.engine.clashing import run_clashes
from rules.taom.engine.fight import Fight
from rules.taom.engine.intents import intents_of
from rules.taom.engine.triggers import fire_fighter
from rules.taom.orders import Slot
from rules.taom.state import ACTIVE, CAST, HIT, STALLED, WAITING, Stage
from rules.taom.vocabulary import Trait, Trigger

# Looking a member up on its enum is slow, and these are looked up in every loop.
_REACT, _RESPOND, _INTERMEDIATE = Slot

_INACTIVE = (CAST, WAITING)
_UNRESOLVED = (WAITING, ACTIVE, HIT)


def play_step(fight: Fight, slot: Slot) -> None:
    fight.when = slot.label
    acting = []
    for actor in fight.actors.values():
        if actor.now.statuses:
            statuses.expire(fight, actor)
        if actor.order is not NO_ORDER and not actor.now.out:
            acting.append(actor)
    if slot is _INTERMEDIATE:
        dispelling.adapt_and_dispel(fight, acting)
    cast, stalled = _cast_and_stalled(fight)
    if cast or fight.arrivals:
        _activate(fight, cast)
    intents = intents_of(fight, acting, slot)
    if intents or stalled:
        intents = _cast_early(fight, slot, acting, intents, stalled)
    if due := _due(fight, early=True):
        _activate(fight, _at(WAITING, due))
        landing.resolve(fight, due, early=True)
    _main_phase(fight, slot, acting, intents, stalled)
    if due := _due(fight, early=False):
        landing.resolve(fight, due, early=False)
    if slot is _INTERMEDIATE:
        _cope(fight)


def _cope(fight: Fight) -> None:
    """Phases 6 and 7."""
    due = coping.due(fight)
    coping.cope(fight, landing.hit(fight, due) if due else [])
    if (waiting := _at(WAITING, fight.flights)) or fight.arrivals:
        _activate(fight, waiting)


def _cast_early(
    fight: Fight, slot: Slot, acting: list[Actor], intents: list[Intent], stalled: list[Flight]
) -> list[Intent]:
    """React Quickly, and then the casts of phase 3. Gives the intents that are left for phase 4."""
    quick, instant, late = [], [], []
    for intent in intents:
        if intent.flight.now.prepared:
            casting.check_prepared(fight, intent.flight)
        if intent.is_quick:
            quick.append(intent)
        elif _is_instant(fight, intent.flight) and not intent.flight.now.profile.delay:
            instant.append(intent)
        else:
            late.append(intent)
    released = stalled and [each for each in stalled if _is_instant(fight, each)]
    if quick:
        _cast(fight, quick, [])
        _expose(fight, slot, acting, final=False)
    if instant or released:
        _cast(fight, instant, released)
        _expose(fight, slot, acting, final=False)
    return late


def _main_phase(
    fight: Fight, slot: Slot, acting: list[Actor], intents: list[Intent], stalled: list[Flight]
) -> None:
    """Phase 4: moves, casts, and dispels of those casts."""
    if slot is _RESPOND:
        moving.move(fight, acting)
        for actor in acting:
            actions.respond(fight, actor)
    if intents or stalled:
        _cast(fight, intents, stalled and _at(STALLED, stalled))
    if slot is _REACT:
        for actor in acting:
            actions.react(fight, actor)
        dispelling.dispel_casts(fight, acting, slot, final=True)
    elif slot is _RESPOND:
        dispelling.dispel_casts(fight, acting, slot, final=True)
        moving.flee(fight, acting)
        for actor in fight.actors.values():
            if actor.sources:
                fire_fighter(fight, Trigger.RESPONDED, actor)
    if (ready := _ready(fight)) or fight.arrivals:
        _activate(fight, ready)


def _cast(fight: Fight, intents: list[Intent], stalled: list[Flight]) -> None:
    for flight in stalled:
        casting.release(fight, flight)
    for intent in intents:
        casting.attempt(fight, intent)


def _expose(fight: Fight, slot: Slot, acting: list[Actor], *, final: bool) -> None:
    dispelling.dispel_casts(fight, acting, slot, final=final)
    _activate(fight, _at(CAST, _ready(fight)))


def _activate(fight: Fight, spells: list[Flight]) -> None:
    for flight in spells:
        if flight.now.follows_up and not flight.now.spell.defence:
            _follow_up(fight, flight)
        if not flight.is_gone:
            flights.activate(fight, flight)
    if fight.arrivals:
        run_clashes(fight)


def _follow_up(fight: Fight, flight: Flight) -> None:
    """T22: a Follow Up gains auto-hit if its caster's last response has hit."""
    caster = flight.caster
    if flight.now.round_paid - 1 in caster.now.responses_hit or fight.sets_aside("T22", caster):
        flights.grant(fight, flight, Trait.AUTO_HIT)
        fight.tell("follows_up", f"{flight.label} follows up, and has auto-hit.", flight, "T22")
    else:
        text = f"{flight.label} follows up without auto-hit: last round's response has not hit."
        fight.tell("follows_up", text, flight, "T22")


def _is_instant(fight: Fight, flight: Flight) -> bool:
    return flight.now.due == fight.step and _has_advantage(flight)


def _has_advantage(flight: Flight) -> bool:
    return flight.now.advantage and not flight.has(Trait.RESOLVES_LAST)


# These scan every spell in every step. In Python 3.11 a loop is quicker than a comprehension.


def _at(stage: Stage, spells: list[Flight]) -> list[Flight]:
    found = []
    for flight in spells:
        if flight.now.stage is stage:
            found.append(flight)
    return found


def _cast_and_stalled(fight: Fight) -> tuple[list[Flight], list[Flight]]:
    """The spells that become active in this step, and those that were stalled until it."""
    cast, stalled = [], []
    for flight in fight.flights:
        stage = flight.now.stage
        if stage is CAST:
            cast.append(flight)
        elif stage is STALLED and flight.now.step == fight.step:
            stalled.append(flight)
    return cast, stalled


def _ready(fight: Fight) -> list[Flight]:
    """T11, T22: defences, and attacks that are due already, become active at once."""
    ready = []
    for flight in fight.flights:
        if flight.now.due <= fight.step and flight.now.stage in _INACTIVE:
            ready.append(flight)
    return ready


def _due(fight: Fight, *, early: bool) -> list[Flight]:
    """The attacks that resolve in this step. Only those with advantage do so `early`."""
    due = []
    for flight in fight.flights:
        cast = flight.now
        if cast.due > fight.step or cast.spell.defence or cast.resolved:
            continue
        if cast.stage in _UNRESOLVED and (not early or _has_advantage(flight)):
            due.append(flight)
    return due

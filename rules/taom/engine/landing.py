"""T10 and T13: a spell hits, and resolves with its knockback and statuses."""

from math import floor

from rules.core.events import Part
from rules.core.wording import listing
from rules.taom.arena import CLOSE
from rules.taom.engine import casting, coping, dispelling, flights, moving, traits
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.clashing import run_clashes
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_fighter, fire_spell
from rules.taom.numbers import WEARY
from rules.taom.orders import Plan, Reaction, Slot
from rules.taom.state import ACTIVE, CAST, GONE, HIT, WAITING, slot_of
from rules.taom.vocabulary import Number, Trait, Trigger

_RESPONSES_KEPT = 24  # T22: enough for a Follow Up to find the one before it, copies and all


def hit(fight: Fight, spells: list[Flight]) -> list[Flight]:
    """Bring spells to their first hit, all at once. Gives those that have hit, now or before."""
    if arriving := [each for each in spells if each.now.stage is ACTIVE]:
        for flight in arriving:
            if flight.now.profile.traits:
                _check_reach(fight, flight)
        dispelling.dispel_instead_of_coping(fight, arriving)
        for flight in arriving:
            for target in fight.targets_of(flight):
                if target.sources and flight.now.is_a_threat and target.name in flight.now.targets:
                    fire_fighter(fight, Trigger.ABOUT_TO_BE_HIT, target, [flight.caster], flight)
        for flight in arriving:
            if flight.now.stage is ACTIVE:
                _strike(fight, flight)
        if fight.options.any_hit_undoes_prepare:
            _break_concentrations(fight, arriving)
    return [each for each in spells if each.now.stage is HIT]


def resolve(fight: Fight, spells: list[Flight], *, early: bool) -> None:
    """Resolve the spells that are due. `early` is for those with advantage, in phase 3."""
    first = [each for each in spells if not each.has(Trait.RESOLVES_LAST)]
    for batch in (first, [each for each in spells if each not in first]):
        landed = hit(fight, batch) if batch else []
        origins = {each: each.caster.now.cell for each in landed}  # before anyone is pushed
        for flight in moving.in_pushing_order(fight, landed):
            _resolve(fight, flight, origins[flight], early)
        if fight.options.fall_on_resolving:
            coping.fall_to(fight, landed)
    run_clashes(fight)


def _check_reach(fight: Fight, flight: Flight) -> None:
    if flight.has(Trait.MUST_CLASH) and not flight.now.clashed:
        flights.fail(fight, flight, "it was cast to overpower a spell, and met none", "T23")
    elif flight.has(Trait.FIXED) and not flight.has(Trait.NEVER_MISSES):
        for target in fight.targets_of(flight):
            far = fight.arena.band_between(flight.now.cell, target.now.cell) > CLOSE
            if far and target is not flight.caster and not fight.sets_aside("T27", flight.caster):
                flights.miss(fight, flight, target, "it stays where it was cast", "T27")


def _strike(fight: Fight, flight: Flight) -> None:
    caster, targets = flight.caster, fight.targets_of(flight)
    if not targets:
        flight.enter(GONE)
        return
    flight.enter(HIT)
    flight.is_new = False  # a hit is felt, whatever hides the caster
    if flight.has(Trait.HELPS):
        fire_spell(fight, Trigger.HITS, flight)
        return
    for target in targets:
        target.set(hits_taken=target.now.hits_taken + 1)
    responses = caster.now.responses_hit
    if slot_of(flight.now.step) is Slot.RESPOND and targets != [caster]:
        responses = (*responses, flight.now.round_paid)[-_RESPONSES_KEPT:]
    caster.set(hits_dealt=caster.now.hits_dealt + 1, responses_hit=responses)
    fire_spell(fight, Trigger.HITS, flight)
    if flight.has(Trait.PHYSICAL):
        is_weary = not flight.now.tireless and traits.is_exhausted(fight, caster, WEARY)
        weakened = ", weakened by exhaustion," if is_weary else ""
        names = listing(each.name for each in targets)
        text = f"{flight.label}{weakened} passes the ward of {names}. What does it do?"
        fight.tell("question", text, flight, "T37", part=Part.QUESTION)
        flight.enter(GONE)


def _resolve(fight: Fight, flight: Flight, origin: str, early: bool) -> None:
    flight.set(resolved=True)
    if targets := fight.targets_of(flight):
        struck = [] if flight.has(Trait.HELPS) else targets
        knocks = ", with its knockback" if struck and flight.now.profile.knockback else ""
        text = f"{flight.label} takes effect on {listing(each.name for each in targets)}{knocks}."
        fight.tell("resolves", text, flight, "T9")
        for target in struck:
            _knock_back(fight, flight, target, origin, early)
            if target.is_enemy_of(flight.caster):
                _break_concentration(fight, target)
        fire_spell(fight, Trigger.RESOLVES, flight)
    if flight.now.coped:
        flight.enter(GONE)


def _knock_back(fight: Fight, flight: Flight, target: Actor, origin: str, early: bool) -> None:
    if fight.sets_aside("T13", target):
        return
    force, _ = traits.suffered(
        fight, target, Number.KNOCKBACK_TAKEN, flight.now.profile.knockback, flight
    )
    if force >= 1 and Plan.BRACE in target.plans and target.react(Reaction.BRACE):
        force -= 1
        fight.tell_action(
            "braced", f"{target.name} is braced: the knockback is 1 lower.", target, "T23"
        )
    if force < 1:
        return
    if early:
        target.knocked_back_in = fight.step
    else:
        for own in fight.flights:
            interrupted = own.now.step == fight.step and own.now.stage in (CAST, WAITING)
            if own.caster is target and interrupted and not own.has(Trait.UNHINDERED):
                flights.fail(fight, own, f"{flight.label} knocks {target.name} back", "T13")
    if target.now.cell and target is not flight.caster:
        moving.push(fight, target, origin, floor(force), "T13")


def _break_concentrations(fight: Fight, arrived: list[Flight]) -> None:
    """T5 as written: taking a spell's damage is enough."""
    for flight in arrived:
        for target in fight.targets_of(flight) if flight.now.stage is HIT else ():
            if target.is_enemy_of(flight.caster) and not flight.has(Trait.HELPS):
                _break_concentration(fight, target)


def _break_concentration(fight: Fight, target: Actor) -> None:
    """T5: a fighter who is struck may lose a prepared keyword."""
    if target.first_struck_in is None:
        target.first_struck_in = fight.step
    for own in fight.flights:
        if own.caster is target and own.now.prepared and not (own.is_gone or own.now.resolved):
            casting.check_prepared(fight, own)

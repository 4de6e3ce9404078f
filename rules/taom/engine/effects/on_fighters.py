"""The verbs that fall on fighters."""

from math import floor

from rules.core.events import Part
from rules.core.quantities import exact
from rules.core.wording import count, listing
from rules.taom.arena import BANDS, CLOSE, LONG
from rules.taom.definitions import Effect, Kind, Takes
from rules.taom.engine import belongings, flights, moving, statuses
from rules.taom.engine.actors import Actor
from rules.taom.engine.effects.subjects import amount, subjects
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import Firing
from rules.taom.orders import Plan
from rules.taom.state import STEPS, Burst
from rules.taom.vocabulary import Verb

MAX_BURNING_ROUNDS = 10
MAX_BURSTS = 200  # on one fighter


def burst(firing: Firing, effect: Effect) -> None:
    """Queue damage for the next coping. It is rounded there, in the victim's terms."""
    fight, flight = firing.fight, firing.flight
    own = flight and flight.caster is firing.owner
    name = f"the burst of {flight.label if flight and own else firing.definition.name}"
    victims = []
    for actor in subjects(firing, effect):
        strength = firing.context(None if actor is firing.owner else actor).amount(effect.amount)
        if strength > 0:
            coming = Burst(name, strength, fight.round, firing.rule, effect.round_up)
            actor.set(bursts=(*actor.now.bursts, coming))
            victims.append(actor.name)
    if victims:
        text = f"{listing(victims)} will feel {name} at the end of {_next_coping(fight)}."
        fight.tell("burst", text, firing.owner, firing.rule)


def burn(firing: Firing, effect: Effect) -> None:
    """Queue the same damage for each of the next copings."""
    fight, name = firing.fight, firing.definition.name
    first = fight.round + fight.is_past_coping
    for actor in subjects(firing, effect):
        context = firing.context(None if actor is firing.owner else actor)
        damage, rounds = amount(firing, effect, actor), floor(context.amount(effect.rounds))
        if damage <= 0 or rounds < 1:
            continue
        due = range(first, first + min(rounds, MAX_BURNING_ROUNDS))
        coming = (Burst(name, damage * actor.now.pool, round_, firing.rule) for round_ in due)
        actor.set(bursts=(*actor.now.bursts, *coming)[:MAX_BURSTS])
        text = (
            f"{actor.name} will take {exact(damage)} damage from {name} each round for "
            f"{count(len(due), 'round')}, from the end of {_next_coping(fight)}."
        )
        fight.tell("burn", text, actor, firing.rule)


def learn_plan(firing: Firing, effect: Effect) -> None:
    """The plans are told when the round is over, since only then are they made."""
    owner = firing.owner
    if foes := [each.name for each in subjects(firing, effect) if each is not owner]:
        owner.spies_on |= dict.fromkeys(foes, firing.rule)
        text = f"{firing.definition.name} shows {owner.name} the next plan of {listing(foes)}."
        firing.fight.tell_action("spies", text, owner, firing.rule)


def _next_coping(fight: Fight) -> str:
    return "the next round" if fight.is_past_coping else "this round"


def give_status(firing: Firing, effect: Effect) -> None:
    fight = firing.fight
    for actor in subjects(firing, effect):
        context = firing.context(None if actor is firing.owner else actor)
        recovering = Plan.RECOVER_QUICKLY in actor.plans and actor.is_enemy_of(firing.owner)
        has_x = firing.definition.takes in (Takes.NUMBER, Takes.PERCENT)
        if recovering and has_x:  # T23: it lands as if its X were 1 lower
            context.x -= 1
        rounds = floor(context.amount(effect.amount)) if effect.amount else None
        if recovering and not has_x:
            rounds = (rounds or 1) - 1
        conditions = firing.clause.conditions if firing.clause else ()
        spared = recovering and has_x and (context.x < 1 or not context.meets(conditions))
        if not spared and (rounds is None or rounds > 0):
            statuses.give(fight, actor, effect.what, rounds, firing.owner, max(1, context.x))
        elif recovering:
            _spare(firing, actor, effect.what)


def _spare(firing: Firing, actor: Actor, status: str) -> None:
    """Log a status that Recover Quickly prevented. A `once` clause may then fire again."""
    if (flight := firing.flight) and firing.definition.name in flight.now.spent:
        flight.set(spent=tuple(n for n in flight.now.spent if n != firing.definition.name))
    firing.fight.tell("recovers", f"{actor.name} recovers quickly from {status}.", actor, "T23")


def remove_status(firing: Firing, effect: Effect) -> None:
    for actor in subjects(firing, effect):
        why = f", thanks to {firing.definition.name}"
        statuses.remove(firing.fight, actor, effect.what, why, firing.rule)


def push(firing: Firing, effect: Effect) -> None:
    """Away from the owner, or the owner away from the opponent. Off the grid, by bands."""
    fight, owner = firing.fight, firing.owner
    for actor in subjects(firing, effect):
        origin = next(iter(firing.opponents), owner) if actor is owner else owner
        distance = int(amount(firing, effect, actor))
        if origin is actor:
            continue
        if actor.now.cell:
            moving.push(fight, actor, origin.now.cell, distance, firing.rule)
        elif (band := max(CLOSE, min(LONG, fight.arena.band + distance))) != fight.arena.band:
            fight.arena.band = band
            text = f"{firing.definition.name} puts {actor.name} at {BANDS[band].label}."
            fight.tell("range", text, actor, firing.rule, numbers={"range": BANDS[band].value})


def fail_response(firing: Firing, effect: Effect) -> None:
    """For the caster of the spell at hand, the response of the round in which that was cast."""
    fight, cause = firing.fight, firing.flight
    for actor in subjects(firing, effect):
        round_ = cause.now.round if cause and cause.caster is actor else fight.round
        step = (round_ - 1) * STEPS + 1
        if round_ == fight.round:
            actor.response_fails = firing.rule
        for flight in list(fight.flights):
            if flight.caster is actor and flight.now.step == step and flight.now.is_on_its_way:
                flights.fail(fight, flight, f"{firing.definition.name} undoes it", firing.rule)


def lose(firing: Firing, effect: Effect) -> None:
    definition, owner = firing.definition, firing.owner
    belongings.lose(firing.fight, owner, definition)
    if definition.kind not in (Kind.STATUS, Kind.SPITE):
        firing.fight.tell("lost", f"{owner.name} loses {definition.name}.", owner, firing.rule)


def say(firing: Firing, effect: Effect) -> None:
    owner, flight = firing.owner, firing.flight
    whose = flight.label if flight and flight.caster is owner else owner.name
    if effect.do is Verb.NOTE:
        text = f"{whose} ({firing.definition.name}): {effect.text}"
        firing.fight.tell("note", text, flight or owner, firing.rule)
        return
    against = f" against {listing(each.name for each in firing.opponents)}" * bool(firing.opponents)
    text = f"{whose}{against} ({firing.definition.name}): {effect.text}"
    firing.fight.tell("question", text, owner, firing.rule, part=Part.QUESTION)

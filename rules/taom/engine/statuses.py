"""Statuses land, add up, are shaken off and run out."""

from msgspec.structs import replace

from rules.taom.definitions import Kind
from rules.taom.engine.actors import Actor
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_fighter
from rules.taom.state import STEPS, Status, moment
from rules.taom.vocabulary import Trigger

MAX_ROUNDS = 500


def give(
    fight: Fight, actor: Actor, name: str, rounds: int | None, cause: Actor | None, x: int = 1
) -> None:
    """It lasts three steps a round, counting this one; a second one adds its time."""
    definition = fight.library.get(Kind.STATUS, name)
    held = next((each for each in actor.now.statuses if each.name == definition.name), None)
    start = held.until if held else fight.step
    until = None if rounds is None or start is None else start + STEPS * min(rounds, MAX_ROUNDS)
    status = Status(definition.name, until, cause.name if cause else "", x)
    others = (each for each in actor.now.statuses if each is not held)
    actor.equip(fight.library, statuses=(*others, status))
    span = "" if until is None else f" through {moment(until - 1)}"
    text = f"{actor.name} gains {definition.name}{span}. {definition.text}".rstrip()
    fight.tell("status", text, actor, definition.rule, numbers={"status": definition.name})
    fire_fighter(
        fight, Trigger.GAINS_STATUS, actor, [cause] if cause and cause is not actor else ()
    )


def remove(fight: Fight, actor: Actor, name: str, why: str, rule: str) -> bool:
    kept = tuple(each for each in actor.now.statuses if each.name != name)
    if len(kept) == len(actor.now.statuses):
        return False
    actor.equip(fight.library, statuses=kept)
    fight.tell("status_ends", f"{actor.name} is rid of {name}{why}.", actor, rule)
    return True


def expire(fight: Fight, actor: Actor) -> None:
    for status in actor.now.statuses:
        if status.until is not None and status.until <= fight.step:
            rule = fight.library.compiled(Kind.STATUS, status.name).rule
            remove(fight, actor, status.name, ", which has run out", rule)


def recover(fight: Fight, actor: Actor) -> None:
    """T23: Recover Quickly takes a round off each status, or 1 off the X of one with no time."""
    for status in actor.now.statuses:
        until = None if status.until is None else status.until - STEPS
        if status.x <= 1 if until is None else until <= fight.step:
            remove(fight, actor, status.name, " by recovering quickly", "T23")
            continue
        eased = replace(status, until=until, x=max(1, status.x - 1))
        statuses = tuple(eased if each == status else each for each in actor.now.statuses)
        actor.equip(fight.library, statuses=statuses)
        fight.tell("status", f"{actor.name} recovers quickly: {status.name} eases.", actor, "T23")

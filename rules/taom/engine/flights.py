"""What can happen to one spell, whatever the cause: it changes, misses or ends."""

from msgspec.structs import replace

from rules.taom.engine import traits
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_spell
from rules.taom.spells import Keyword
from rules.taom.state import ACTIVE, GONE
from rules.taom.vocabulary import Trait, Trigger

FLIGHT_TIME = 5  # T9: the steps from cast to resolution, at speed 0

_SHUNS_CLASHES = (Trait.NEVER_CLASHES, Trait.AUTO_HIT, Trait.PENETRATES)


def timing(step: int, speed: int) -> tuple[int, bool]:
    """T9: the step in which an attack resolves, and whether it has advantage there."""
    return max(step, step + FLIGHT_TIME - speed // 2), speed % 2 == 1


def activate(fight: Fight, flight: Flight) -> None:
    flight.enter(ACTIVE)
    fight.arrivals.append(flight)
    fire_spell(fight, Trigger.ACTIVE, flight)


def cancel(fight: Fight, flight: Flight) -> None:
    if not flight.is_gone:
        flight.enter(GONE)
        fire_spell(fight, Trigger.CANCELLED, flight)


def fail(fight: Fight, flight: Flight, why: str, rule: str) -> None:
    """T7: it is stopped, and still paid for."""
    fight.tell("fails", f"{flight.label} fails: {why}.", flight, rule)
    flight.caster.failed_names += (flight.now.spell.name,)
    cancel(fight, flight)


def miss(fight: Fight, flight: Flight, target: Actor, why: str, rule: str) -> None:
    """A spell with several targets goes on to the others, and loses this one's share."""
    fight.tell("misses", f"{flight.label} misses {target.name}: {why}.", flight, rule)
    if others := tuple(name for name in flight.now.targets if name != target.name):
        flight.set(targets=others)
    else:
        miss_everyone(fight, flight)


def miss_everyone(fight: Fight, flight: Flight) -> None:
    flight.enter(GONE)
    fire_spell(fight, Trigger.MISSES, flight)


def grant(fight: Fight, flight: Flight, trait: Trait) -> None:
    flight.set(granted=(*flight.now.granted, trait))
    refresh_profile(fight, flight)


def add_keyword(fight: Fight, flight: Flight, keyword: Keyword) -> None:
    kept = (each for each in flight.now.spell.keywords if each.name != keyword.name)
    _respell(fight, flight, (*kept, keyword))


def lose_prepared(fight: Fight, flight: Flight, why: str, rule: str) -> None:
    """T5: the keyword goes, or the 1 that Prepare added to its X."""
    name = flight.now.prepared
    keywords = []
    for each in flight.now.spell.keywords:
        if each.name != name:
            keywords.append(each)
        elif (each.x or 0) > 1 and any(
            source.compiled.definition.prepare_raises
            for source in flight.sources
            if source.compiled.definition.name == name
        ):
            keywords.append(replace(each, x=(each.x or 0) - 1))
    flight.set(prepared="")
    text = f"{flight.label} loses its prepared {name}, because {why}."
    fight.tell("keyword_lost", text, flight, rule)
    _respell(fight, flight, tuple(keywords))


def refresh_profile(fight: Fight, flight: Flight) -> None:
    """Work a spell's profile out anew. Its price and its delay stay as they were."""
    old = flight.now
    profile = traits.profile(fight, flight.caster, old.spell, old.source, old.granted)
    flight.set(profile=replace(profile, price=old.profile.price, delay=old.profile.delay))
    if profile.speed != old.profile.speed and not old.spell.defence:
        due, advantage = timing(old.step, profile.speed)
        flight.set(due=max(due, fight.step), advantage=advantage)
    exposed = any(t in old.profile.traits and t not in profile.traits for t in _SHUNS_CLASHES)
    if exposed and old.stage is ACTIVE:
        fight.arrivals.append(flight)


def _respell(fight: Fight, flight: Flight, keywords: tuple[Keyword, ...]) -> None:
    flight.set(spell=replace(flight.now.spell, keywords=keywords))
    flight.sources = fight.flight(flight.now).sources
    refresh_profile(fight, flight)

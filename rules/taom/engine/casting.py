"""A spell is paid for, hindered or not, and cast (T5, T7, T13, T26, T27)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.quantities import exact
from rules.taom.arena import BANDS, CLOSE
from rules.taom.definitions import Definition
from rules.taom.engine import belongings, flights, paying, traits
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_fighter, fire_spell
from rules.taom.numbers import REELING, UNSTEADY, tidy
from rules.taom.orders import Reaction, Slot
from rules.taom.spells import Spell
from rules.taom.state import CAST, GONE, STALLED, STEPS, WAITING, Cast, at_moment, slot_of
from rules.taom.vocabulary import Trait, Trigger

_Reason = tuple[str, str]  # why, and by which rule


class Intent(Struct):
    """A spell that is about to be attempted. Its flight is not yet in play."""

    flight: Flight
    slot: Slot
    option: str
    is_quick: bool = False  # T23: React Quickly
    surcharge: int = 0  # T5: the price of Prepare
    ability: Definition | None = None
    takes_over: Flight | None = None


def new_flight(
    fight: Fight,
    actor: Actor,
    spell: Spell,
    targets: tuple[str, ...],
    granted: tuple[Trait, ...] = (),
    source: str = "",
) -> Flight:
    profile = traits.profile(fight, actor, spell, source, granted)
    due, advantage = (0, False) if spell.defence else flights.timing(fight.step, profile.speed)
    strength = tidy(spell.power * actor.now.pool)
    fight.casts_made += 1
    cast = Cast(
        fight.casts_made,
        actor.name,
        spell,
        profile,
        targets,
        CAST,
        fight.step,
        strength=strength,
        strength_as_cast=strength,
        due=due,
        advantage=advantage,
        shares=len(targets) or 1,
        granted=granted,
        source=source,
    )
    flight = fight.flight(cast)
    flight.is_new = True
    return flight


def check_prepared(fight: Fight, flight: Flight) -> None:
    """T5: a spell that resolved on the caster, earlier than this one will, undoes Prepare."""
    actor = flight.caster
    struck = actor.first_struck_in is not None and actor.first_struck_in < flight.now.due
    if struck and not fight.sets_aside("T5", actor):
        flights.lose_prepared(fight, flight, "its caster was struck", "T5")
    elif flight.is_new and actor.is_foiled(Slot.REACT, Reaction.PREPARE):
        flights.lose_prepared(fight, flight, "the Prepare was predicted", "T24")


def attempt(fight: Fight, intent: Intent) -> None:
    flight, actor = intent.flight, intent.flight.caster
    if actor.now.out or not _pay(fight, intent):
        return
    if flight.now.prepared:
        check_prepared(fight, flight)
    copies = [flight]
    while len(copies) < flight.now.profile.copies:
        copies.append(_copy(fight, flight))
    fight.flights += copies
    fire_spell(fight, Trigger.PAID, flight)
    for each in copies:
        if hindrance := _hindrance(fight, each, intent.option):
            flights.fail(fight, each, *hindrance)
        elif each.now.profile.delay:
            _stall(fight, each)
        else:
            if (original := intent.takes_over) and not original.is_gone:
                original.enter(GONE)
                fight.tell("reflected", f"{actor.name} sends {original.label} back.", each, "T47")
            launch(fight, each)


def release(fight: Fight, flight: Flight) -> None:
    """Cast a spell that was paid for in an earlier round."""
    strength = tidy(flight.now.spell.power * flight.caster.now.pool)
    flight.set(stage=CAST, strength=strength, strength_as_cast=strength)
    flight.is_new = True
    fight.tell("released", f"{flight.label}, paid for earlier, is cast now.", flight, "T42")
    if hindrance := _hindrance(fight, flight, ""):
        flights.fail(fight, flight, *hindrance)
    else:
        launch(fight, flight)


def launch(fight: Fight, flight: Flight) -> None:
    actor = flight.caster
    if flight.now.follows_up and not (flight.now.spell.defence or fight.options.follow_up_at_once):
        flight.enter(WAITING)
    actor.cast_names += (flight.now.spell.name,)
    if actor.now.cell:
        flight.set(cell=actor.now.cell)
    fire_spell(fight, Trigger.CAST, flight)
    if flight.is_gone or flight.now.spell.defence:
        return
    if not flight.now.targets:
        fight.tell("misses", f"{flight.label} has no target, and misses.", flight, "T7")
        flights.miss_everyone(fight, flight)
    elif actor.before.mana <= REELING or actor.sources:
        _check_range(fight, flight)
    for target in fight.targets_of(flight):
        if target.sources and flight.now.is_a_threat and target.name in flight.now.targets:
            fire_fighter(fight, Trigger.TARGETED, target, [actor], flight)


def _pay(fight: Fight, intent: Intent) -> bool:
    flight, actor = intent.flight, intent.flight.caster
    obstacle = None if flight.has(Trait.UNHINDERED) else _obstacle(fight, intent)
    if obstacle:
        fight.tell("nullified", f"{flight.label} is nullified: {obstacle[0]}.", flight, obstacle[1])
        actor.failed_names += (flight.now.spell.name,)
        return False
    fire_spell(fight, Trigger.ATTEMPTED, flight)
    if flight.is_gone:
        actor.failed_names += (flight.now.spell.name,)
        return False
    paying.pay(actor, flight.now.spell.name, flight.now.profile.price)
    if intent.surcharge:
        paying.pay(actor, "Prepare", intent.surcharge)
    if flight.now.source:
        actor.set(limit_broken=True)
    if intent.ability and intent.ability.uses:
        belongings.wear(fight, actor, intent.ability)
    return True


def _obstacle(fight: Fight, intent: Intent) -> _Reason | None:
    flight, actor = intent.flight, intent.flight.caster
    if intent.takes_over and not intent.takes_over.now.is_on_its_way:
        return "there is nothing left to send back", "T7"
    own = flight.now.profile.traits
    is_physical = bool(own) and Trait.PHYSICAL in own
    needs_aim = is_physical or (bool(own) and Trait.NEEDS_AIM in own)
    if needs_aim and not flight.now.tireless and traits.is_exhausted(fight, actor, UNSTEADY):
        return f"{actor.name} is too exhausted to aim", "T26"
    if not is_physical and (reason := _bars_casting(fight, actor)):
        return reason
    price = flight.now.profile.price + intent.surcharge
    return None if paying.can_pay(fight, actor, price) else (paying.lack(actor, price), "T7")


def _bars_casting(fight: Fight, actor: Actor) -> _Reason | None:
    if actor.sources and (cause := traits.cause_of(fight, actor, Trait.CANNOT_CAST)):
        return f"{actor.name} cannot cast ({cause.name})", cause.rule
    for other in fight.flights:
        is_exclusive = other.caster is actor and other.has(Trait.EXCLUSIVE)
        if is_exclusive and not (other.is_gone or other.now.resolved):
            return f"{actor.name} is committed to {other.now.spell.name}", "T7"
    return None


def _hindrance(fight: Fight, flight: Flight, option: str) -> _Reason | None:
    actor = flight.caster
    if not (actor.foiled or actor.response_fails or actor.sources or actor.knocked_back_in >= 0):
        return None
    slot = slot_of(fight.step)
    if actor.is_foiled(slot, option):
        return "it was predicted", "T24"
    if slot is Slot.RESPOND and option == "cast" and actor.response_fails:
        return "the spell that it depended on did not land", actor.response_fails
    if flight.has(Trait.UNHINDERED):
        return None
    if actor.knocked_back_in == fight.step:
        return f"{actor.name} was knocked back", "T13"
    if slot is Slot.RESPOND and (cause := traits.cause_of(fight, actor, Trait.TRIPPED)):
        return f"{actor.name} was tripped", cause.rule
    return None


def _stall(fight: Fight, flight: Flight) -> None:
    step = fight.step + STEPS * flight.now.profile.delay
    due, _ = flights.timing(step, flight.now.profile.speed)
    flight.set(stage=STALLED, step=step, due=0 if flight.now.spell.defence else due)
    fight.tell("stalled", f"{flight.label} will be cast {at_moment(step)}.", flight, "T42")


def _copy(fight: Fight, flight: Flight) -> Flight:
    fight.casts_made += 1
    copy = fight.flight(replace(flight.now, id=fight.casts_made))
    copy.is_new = True
    return copy


def _check_range(fight: Fight, flight: Flight) -> None:
    actor = flight.caster
    if flight.has(Trait.NEVER_MISSES) or flight.has(Trait.UNHINDERED):
        return
    if cause := traits.cause_of(fight, actor, Trait.NEEDS_CLOSE):
        because, rule = cause.name, "T27"
    elif not flight.now.tireless and traits.is_exhausted(fight, actor, REELING):
        because, rule = f"{exact(actor.before.mana)} mana", "T26"
    else:
        return
    for target in fight.targets_of(flight):
        band = fight.arena.band_between(actor.now.cell, target.now.cell)
        if band > CLOSE and target is not actor and not fight.sets_aside("T27", actor):
            why = f"{actor.name} needs close range ({because}), but is at {BANDS[band].label}"
            flights.miss(fight, flight, target, why, rule)

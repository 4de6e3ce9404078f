"""T18 to T20, and Adapt."""

from collections.abc import Callable, Iterable

from rules.core.quantities import exact
from rules.taom.engine import flights, paying, traits
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.fight import Fight
from rules.taom.numbers import Quantity, divide
from rules.taom.orders import IF_HIT, Reaction, Slot
from rules.taom.state import ACTIVE, CAST, WAITING, Cast
from rules.taom.vocabulary import Trait

_JUST_CAST = (CAST, WAITING)


def price_of(cast: Cast, pool: Quantity) -> Quantity:
    """T18: the mana that dispelling a spell costs a fighter with this pool."""
    return divide(cast.profile.dispel_rate * cast.strength_as_cast, pool)


def adapt_and_dispel(fight: Fight, actors: list[Actor]) -> None:
    """T12: the first phase of an intermediate step."""
    if asking := [each for each in actors if each.order.adapt or each.order.dispel]:
        _adapt(fight, asking)
        _dispel_named(fight, asking)


def _adapt(fight: Fight, actors: Iterable[Actor]) -> None:
    """T24. Two who name the same defence remove it once."""
    chosen = [
        (actor, _oldest(fight, actor, name, lambda f: f.now.spell.defence))
        for actor in actors
        if (name := actor.order.adapt)
    ]
    for actor, defence in chosen:
        if defence:
            fight.tell("adapt", f"{actor.name} adapts, and {defence.label} is gone.", actor, "T24")
            flights.cancel(fight, defence)
        else:
            text = f"{actor.name} adapts, but no older defence called {actor.order.adapt} is left."
            fight.tell("adapt", text, actor, "T24")


def _dispel_named(fight: Fight, actors: Iterable[Actor]) -> None:
    victims = []
    for actor in actors:
        if actor.order.dispel in ("", IF_HIT):
            continue
        if victim := _oldest(fight, actor, actor.order.dispel, actor.is_opposed_by):
            victims.append((actor, victim))
        else:
            _nullify(fight, actor, f"{actor.order.dispel} is no longer active", "T20")
    if victims:
        _dispel_all(fight, victims)


def dispel_casts(fight: Fight, actors: Iterable[Actor], slot: Slot, *, final: bool) -> None:
    """Against what is cast in this step. Until the `final` call, more may yet be cast."""
    victims = []
    for actor in actors:
        if not actor.dispels_a_cast or actor.has_dispelled or actor.now.out:
            continue
        if (target := _target(actor, slot)) is None:
            continue
        cast = [
            each
            for each in fight.flights
            if each.caster.name == target
            and each.now.step == fight.step
            and each.now.stage in _JUST_CAST
            and not each.has(Trait.PHYSICAL)
        ]
        if not (cast or final):
            continue
        actor.has_dispelled = True
        if actor.is_foiled(slot, "dispel"):
            _fizzle(fight, actor, f"{actor.name}'s dispel fails: it was predicted.", "T24")
        elif cast:
            victims.append((actor, min(cast, key=lambda f: (f.now.spell.defence, f.now.id))))
        else:
            _fizzle(fight, actor, f"{actor.name}'s dispel finds nothing, and costs nothing.", "T20")
    if victims:
        _dispel_all(fight, victims)


def dispel_instead_of_coping(fight: Fight, arriving: list[Flight]) -> None:
    victims = []
    for actor in fight.actors.values():
        if actor.order.dispel != IF_HIT or actor.has_dispelled or actor.now.out:
            continue
        threats = [
            each
            for each in arriving
            if actor.name in each.now.targets
            and each.now.is_on_its_way
            and actor.is_opposed_by(each)
            and not (each.has(Trait.UNDISPELLABLE) or each.has(Trait.PHYSICAL))
        ]
        if threats:
            actor.has_dispelled = True
            victims.append((actor, min(threats, key=lambda f: (-f.now.strength, f.now.step))))
    if victims:
        _dispel_all(fight, victims)


def lapse(fight: Fight, actor: Actor) -> None:
    if actor.order.dispel == IF_HIT and not actor.has_dispelled:
        _nullify(fight, actor, "nothing came that it could stop", "T20")


def _target(actor: Actor, slot: Slot) -> str | None:
    if slot is Slot.RESPOND:
        return actor.order.respond.dispel_target if actor.order.respond.dispel else None
    react = actor.react(Reaction.DISPEL) if slot is Slot.REACT else None
    return next(iter(react.targets), "") if react else None


def _oldest(fight: Fight, actor: Actor, name: str, fits: Callable[[Flight], bool]) -> Flight | None:
    """Of the active spells of an earlier round by that name; an enemy's, if two are as old."""
    named = [
        each
        for each in fight.flights
        if each.now.spell.name == name
        and each.now.stage is ACTIVE
        and each.now.round < fight.round
        and fits(each)
    ]
    return min(named, key=lambda f: (f.now.step, not actor.is_opposed_by(f)), default=None)


def _dispel_all(fight: Fight, victims: list[tuple[Actor, Flight]]) -> None:
    """All at once: two who dispel the same spell both pay."""
    for flight in [flight for actor, flight in victims if _pay(fight, actor, flight)]:
        flights.cancel(fight, flight)


def _pay(fight: Fight, actor: Actor, flight: Flight) -> bool:
    cast, pool = flight.now, actor.now.pool
    price = price_of(cast, pool)
    if cause := traits.cause_of(fight, actor, Trait.CANNOT_DISPEL):
        _nullify(fight, actor, f"{actor.name} cannot dispel ({cause.name})", cause.rule)
    elif flight.has(Trait.UNDISPELLABLE) or flight.has(Trait.PHYSICAL):
        _nullify(fight, actor, f"{flight.label} cannot be dispelled", "T44")
    elif not paying.can_pay(fight, actor, price):
        _nullify(fight, actor, paying.lack(actor, price), "T18")
    else:
        paying.pay(actor, "dispel", price)
        _cool_down(fight, actor)
        terms = "" if pool == 1 else f" ÷ {exact(pool)}"
        rate, strength = exact(cast.profile.dispel_rate), exact(cast.strength_as_cast)
        text = f"{actor.name} dispels {flight.label} for {exact(price)} mana."
        arithmetic = f"{rate} × {strength}{terms} = {exact(price)}"
        fight.tell_action("dispel", text, actor, "T18", arithmetic, {"price": exact(price)})
        if flight.is_new:
            fight.mark_telltale(flight.caster)
        return True
    return False


def _fizzle(fight: Fight, actor: Actor, text: str, rule: str) -> None:
    _cool_down(fight, actor)
    fight.tell_action("dispel", text, actor, rule)


def _cool_down(fight: Fight, actor: Actor) -> None:
    if not fight.sets_aside("T19", actor):
        actor.set(dispel_ready=fight.round + actor.now.cooldown + 1)


def _nullify(fight: Fight, actor: Actor, why: str, rule: str) -> None:
    fight.tell_action("nullified", f"{actor.name}'s dispel is nullified: {why}.", actor, rule)

"""The `change` verb, at a trigger."""

from math import floor

from rules.core.quantities import exact
from rules.taom.clauses.context import changed
from rules.taom.definitions import Effect
from rules.taom.engine import coping, paying
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.effects.subjects import amount, subjects
from rules.taom.engine.triggers import Firing
from rules.taom.numbers import MAX_POOL, MIN_POOL, Quantity, bounded
from rules.taom.state import STEPS
from rules.taom.sums import term, total, unsigned
from rules.taom.vocabulary import How, Number


def change(firing: Firing, effect: Effect) -> None:
    if effect.what in _OF_FIGHTERS:
        for actor in subjects(firing, effect):
            _OF_FIGHTERS[effect.what](firing, actor, effect.how, amount(firing, effect, actor))
    elif firing.flight and not firing.flight.is_gone:
        verb = _strength if effect.what == Number.STRENGTH else _extra_damage
        verb(firing, firing.flight, effect.how, amount(firing, effect))


def _tell(
    firing: Firing,
    about: Actor | Flight,
    what: str,
    sum_: tuple[Quantity, How, Quantity],
    new: Quantity,
) -> None:
    old, how, by = sum_
    if new == old:
        return
    working = {
        How.ADD: f"{exact(old)} {term(by)} =",
        How.SUBTRACT: f"{exact(old)} {term(-by)} =",
        How.MULTIPLY: f"{exact(old)} × {exact(by)} =",
        How.SET: f"{exact(old)} →",
    }[how]
    arithmetic = f"{working} {total(changed(old, how, by), new)}"
    text = f"{firing.definition.name} makes {what} {exact(new)}."
    numbers = {"from": exact(old), "to": exact(new)}
    firing.fight.tell("changed", text, about, firing.rule, arithmetic, numbers)
    if about is firing.owner:
        firing.fight.mark_telltale(firing.owner)


def _strength(firing: Firing, flight: Flight, how: How, by: Quantity) -> None:
    old = flight.now.strength
    flight.set(strength=max(0, bounded(changed(old, how, by))))
    _tell(firing, flight, f"the strength of {flight.label}", (old, how, by), flight.now.strength)


def _extra_damage(firing: Firing, flight: Flight, how: How, by: Quantity) -> None:
    old = flight.now.extra_damage
    flight.set(extra_damage=bounded(changed(old, how, by)))
    what = f"the extra damage of {flight.label}"
    _tell(firing, flight, what, (old, how, by), flight.now.extra_damage)


def _response_power(firing: Firing, actor: Actor, how: How, by: Quantity) -> None:
    """Power is in the caster's terms, and a limit breaker takes no buff (T33)."""
    step = (firing.fight.round - 1) * STEPS + 1
    for flight in firing.fight.flights:
        cast = flight.now
        if flight.caster is actor and cast.step == step and cast.is_on_its_way and not cast.source:
            _strength(firing, flight, how, by if how is How.MULTIPLY else by * actor.now.pool)


def _ward(firing: Firing, actor: Actor, how: How, by: Quantity) -> None:
    if difference := bounded(changed(actor.now.ward, how, by)) - actor.now.ward:
        real = unsigned(coping.ward_after(firing.fight, actor, difference) - actor.now.ward)
        does = f"mends {real} of" if difference > 0 else f"takes {real} off"
        text = f"{firing.definition.name} {does} {actor.name}'s ward"
        coping.change_ward(firing.fight, actor, difference, text, firing.rule)


def _mana(firing: Firing, actor: Actor, how: How, by: Quantity) -> None:
    left = paying.mana_left(actor)
    if difference := bounded(changed(left, how, by)) - left:
        actor.ledger.append((firing.definition.name, difference))


def _pool(firing: Firing, actor: Actor, how: How, by: Quantity) -> None:
    old = actor.now.pool
    actor.set(pool=max(MIN_POOL, min(MAX_POOL, bounded(changed(old, how, by)))))
    _tell(firing, actor, f"{actor.name}'s pool", (old, how, by), actor.now.pool)


def _marks(firing: Firing, actor: Actor, how: How, by: Quantity) -> None:
    old = actor.now.marks
    actor.set(marks=max(0, floor(bounded(changed(old, how, by)))))
    _tell(firing, actor, f"{actor.name}'s marks", (old, how, by), actor.now.marks)


def _cooldown(firing: Firing, actor: Actor, how: How, by: Quantity) -> None:
    coming = firing.fight.round + 1
    old = max(0, actor.now.dispel_ready - coming)
    new = max(0, floor(bounded(changed(old, how, by))))
    if new != old:
        actor.set(dispel_ready=coming + new)
    _tell(firing, actor, f"the rounds until {actor.name} can dispel", (old, how, by), new)


_OF_FIGHTERS = {
    Number.RESPONSE_POWER.value: _response_power,
    Number.WARD.value: _ward,
    Number.MANA.value: _mana,
    Number.POOL.value: _pool,
    Number.MARKS.value: _marks,
    Number.COOLDOWN.value: _cooldown,
}

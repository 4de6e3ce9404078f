"""One round, from the sealed orders to the result."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.rulings import Waivers
from rules.core.system import Advance
from rules.taom import veiling, wording
from rules.taom.definitions import Kind
from rules.taom.engine import (
    coping,
    declaring,
    dispelling,
    effects,
    ending,
    flights,
    paying,
    predicting,
    statuses,
)
from rules.taom.engine.actors import NO_ORDER, Actor
from rules.taom.engine.clashing import run_clashes
from rules.taom.engine.fight import Fight
from rules.taom.engine.steps import play_step
from rules.taom.engine.triggers import fire_fighter, fire_spell
from rules.taom.orders import Order, Plan, Reaction, Slot
from rules.taom.state import ACTIVE, State, Veil
from rules.taom.vocabulary import Trigger

NO_WAIVERS = Waivers()

_TROUBLE = {Plan.BRACE, Plan.SPITE}
_SLOTS = tuple(Slot)
_Hidden = dict[str, list[str]]  # T51: who, and from whom


def open_fight(state: State, dice: Dice | None = None, waivers: Waivers = NO_WAIVERS) -> Fight:
    """A working copy of the state. A ruling brings no dice, so any roll is seeded by the state."""
    return Fight(state, dice or Dice("", state.casts_made), waivers, effects.perform)


def play_round(
    state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
) -> Advance[State]:
    """Play one round.

    T23: Recover Quickly with Prepare For Trouble holds only for one who then copes. That is
    known only once the round is over, so it is played again if they did not.
    """
    fight = open_fight(state, dice, waivers)
    hidden = _play_steps(fight, orders, lapsed=[])
    if lapsed := [
        seat
        for seat, secrets in state.secrets.items()
        if _depends_on_coping(secrets.anticipation.do) and not fight.actors[seat].has_coped
    ]:
        dice.rewind()
        fight = open_fight(state, dice, waivers)
        hidden = _play_steps(fight, orders, lapsed)
    return Advance(_conclude(fight, orders, hidden), fight.events)


def _depends_on_coping(plans: tuple[Plan, ...]) -> bool:
    return len(plans) > 1 and Plan.RECOVER_QUICKLY in plans and not _TROUBLE.isdisjoint(plans)


def _play_steps(fight: Fight, orders: Mapping[str, Order], lapsed: list[str]) -> _Hidden:
    hidden = veiling.veiled(fight.state)
    fight.when = Slot.REACT.label
    _take_orders(fight, orders, lapsed)
    _begin(fight)
    for slot in _SLOTS:
        play_step(fight, slot)
        if hidden and slot is Slot.RESPOND:
            hidden = _still_hidden(fight, hidden)
        fight.step += 1
    return hidden


def _conclude(fight: Fight, orders: Mapping[str, Order], hidden: _Hidden) -> State:
    state = fight.state
    _end(fight)
    for seat in orders:
        _anticipate(fight, fight.actors[seat])
    for actor in fight.actors.values():
        if actor.spies_on or actor.secrets.learned:
            _learn_plans(fight, actor)
    outcome = ending.outcome(fight, rounds_played=state.round)
    veils: tuple[Veil, ...] = ()
    if hidden:
        # The end of a duel shows everything at once, so there is no time for a decoy.
        veiling.hide(state, fight.events, fight.telltales, hidden, {} if outcome else orders)
        veils = tuple(Veil(fight.actors[seat].before, tuple(b)) for seat, b in hidden.items())
    return fight.to_state(
        round=state.round + 1, veils=veils, held={}, held_waivers=NO_WAIVERS, outcome=outcome
    )


def _take_orders(fight: Fight, orders: Mapping[str, Order], lapsed: list[str]) -> None:
    for seat, order in orders.items():
        actor = fight.actors[seat]
        if order != NO_ORDER:
            actor.order, actor.reacts = order, order.react.chain
            actor.dispels_a_cast = order.respond.dispel or bool(actor.react(Reaction.DISPEL))
        plans = actor.secrets.anticipation.do
        if plans and not actor.react(Reaction.ABANDON) and seat not in lapsed:
            actor.plans = plans
        if seat not in fight.state.held:  # or it was told when the party answered
            for event in declaring.actions(seat, order):
                fight.telltales.append((len(fight.events), seat))
                fight.events.append(event)
    for seat in lapsed:
        text = f"{seat} takes no hit this round, so their anticipation lapses."
        fight.tell("lapses", text, fight.actors[seat], "T23")


def _begin(fight: Fight) -> None:
    _apply_waivers(fight)
    for actor in fight.actors.values():
        if actor.now.out:
            continue
        if actor.order.predict or actor.secrets.predictions:
            predicting.judge(fight, actor)
        if actor.now.statuses and Plan.RECOVER_QUICKLY in actor.plans:
            statuses.recover(fight, actor)
        if actor.sources:
            fire_fighter(fight, Trigger.ROUND_BEGINS, actor)


def _end(fight: Fight) -> None:
    for flight in list(fight.flights):
        if (flight.sources or flight.caster.sources) and flight.now.stage is ACTIVE:
            fire_spell(fight, Trigger.LINGERS, flight)
    for actor in fight.actors.values():
        if actor.sources and not actor.now.out:
            fire_fighter(fight, Trigger.ROUND_ENDS, actor)
    run_clashes(fight)
    coping.fall(fight)
    for actor in fight.actors.values():
        statuses.expire(fight, actor)
    for actor in fight.actors.values():
        _finish_round_for(fight, actor)
    ending.faint(fight)
    ending.sweep(fight)
    _apply_waivers(fight, restore=True)


def _finish_round_for(fight: Fight, actor: Actor) -> None:
    if actor.order.dispel:
        dispelling.lapse(fight, actor)
    if actor.ledger:
        paying.apply_ledger(fight, actor)
    if actor.cast_names or actor.now.last_cast:
        actor.set(last_cast=tuple(dict.fromkeys(actor.cast_names)))
    if actor.failed_names or actor.now.last_failed:
        actor.set(last_failed=tuple(dict.fromkeys(actor.failed_names)))
    if actor.now.assets and Plan.SPITE in actor.plans:
        assets = tuple(each for each in actor.now.assets if each.kind is not Kind.SPITE)
        actor.equip(fight.library, assets=assets)
    if actor.secrets.anticipation.do or actor.secrets.predictions:
        actor.secrets = replace(actor.secrets, anticipation=NO_ORDER.anticipate, predictions=())


def _anticipate(fight: Fight, actor: Actor) -> None:
    order = actor.order
    if order.anticipate.do and actor.keeps_anticipation and Plan.CAST not in order.anticipate.do:
        actor.secrets = replace(actor.secrets, anticipation=order.anticipate)
    if order.predict:
        ahead = tuple(each for each in order.predict if each.next_round)
        actor.secrets = replace(actor.secrets, predictions=ahead)
    if actor.name not in fight.state.held or actor.verdicts:
        text = " ".join([actor.name, wording.anticipating(order), *actor.verdicts])
        fight.events.append(declaring.anticipation(actor.name, text, fight.round))


def _learn_plans(fight: Fight, actor: Actor) -> None:
    learned = {name: fight.actors[name].secrets.anticipation for name in actor.spies_on}
    actor.secrets = replace(actor.secrets, learned=learned)
    for name, rule in actor.spies_on.items():
        fight.events.append(declaring.learned(actor.name, name, learned[name], rule, fight.round))


def _apply_waivers(fight: Fight, *, restore: bool = False) -> None:
    """Take keywords that are set aside off the spells in play, or `restore` them afterwards."""
    waivers = fight.waivers
    if not waivers.granted:
        return
    if restore:
        fight.waivers = NO_WAIVERS
    for flight in fight.flights:
        if any(waivers.set_aside(flight.now.caster, s.compiled.rule) for s in flight.sources):
            flights.refresh_profile(fight, flight)


def _still_hidden(fight: Fight, expected: _Hidden) -> _Hidden:
    hidden: _Hidden = {}
    for actor in fight.standing():
        for blinder in fight.library.blinders_of(actor.now):
            if blinder in expected and not fight.sets_aside("T51", actor):
                hidden.setdefault(blinder, []).append(actor.name)
    return hidden

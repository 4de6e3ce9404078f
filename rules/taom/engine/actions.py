"""The reacts and responses that are neither a spell, a dispel nor a move."""

from rules.taom.definitions import Kind
from rules.taom.engine import belongings, flights, moving
from rules.taom.engine.actors import Actor
from rules.taom.engine.coping import DEFEATED, FALLEN
from rules.taom.engine.fight import Fight
from rules.taom.engine.triggers import fire_fighter
from rules.taom.notation import read_keyword
from rules.taom.orders import Focus, Plan, React, Reaction, Slot
from rules.taom.state import Asset
from rules.taom.vocabulary import Trigger

_HANDLED_HERE = (Reaction.EVADE, Reaction.ITEM, Reaction.SPITE)


def react(fight: Fight, actor: Actor) -> None:
    for option in actor.reacts:
        if option.do not in _HANDLED_HERE or actor.now.out in (FALLEN, DEFEATED):
            continue
        if actor.is_foiled(Slot.REACT, option.do):
            fight.tell_action(
                "fails", f"{actor.name}'s react fails: it was predicted.", actor, "T24"
            )
        elif option.do is Reaction.EVADE:
            moving.evade(fight, actor)
        elif option.do is Reaction.ITEM:
            _use(fight, actor, option)
        else:
            _spite(fight, actor)


def respond(fight: Fight, actor: Actor) -> None:
    order = actor.order.respond
    if order.draw:
        belongings.draw(fight, actor, order.draw)
    if order.strike:
        belongings.draw(fight, actor, order.strike)
    if order.focus:
        _focus(fight, actor, order.focus)


def _use(fight: Fight, actor: Actor, option: React) -> None:
    belongings.draw(fight, actor, option.item)
    targets = [fight.actors[name] for name in option.targets]
    fire_fighter(fight, Trigger.USED, actor, targets, only=option.item)


def _spite(fight: Fight, actor: Actor) -> None:
    """T23: the buff is the fighter's until the round ends."""
    buff = actor.secrets.anticipation.buff
    if buff and Plan.SPITE in actor.plans:
        actor.equip(fight.library, assets=(*actor.now.assets, Asset(Kind.SPITE, buff)))
        fire_fighter(fight, Trigger.USED, actor, only=buff)


def _focus(fight: Fight, actor: Actor, focus: Focus) -> None:
    if actor.is_foiled(Slot.RESPOND, "focus"):
        fight.tell_action("fails", f"{actor.name}'s focus fails: it was predicted.", actor, "T24")
        return
    for flight in fight.flights:
        mine = flight.caster is actor and flight.now.spell.name == focus.spell
        if mine and not (flight.is_gone or flight.now.resolved):
            fight.tell_action(
                "keyword_added", f"{flight.label} gains {focus.keyword}.", actor, "T49"
            )
            flights.add_keyword(fight, flight, read_keyword(focus.keyword, fight.library))
            return
    text = f"{actor.name}'s focus is nullified: {focus.spell} is gone."
    fight.tell_action("nullified", text, actor, "T7")

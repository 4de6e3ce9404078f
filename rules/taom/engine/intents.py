"""The spells that an order would cast in a step, with what anticipations and Prepare add."""

from collections.abc import Iterator
from functools import lru_cache

from rules.taom.clauses.sources import signature_of
from rules.taom.definitions import Kind
from rules.taom.engine.actors import Actor
from rules.taom.engine.casting import Intent, new_flight
from rules.taom.engine.fight import Fight
from rules.taom.notation import read_spell
from rules.taom.orders import Plan, React, Reaction, Slot
from rules.taom.spells import Spell
from rules.taom.vocabulary import Trait

_RESPONSE_BENEFITS = {Plan.PENETRATE: Trait.PENETRATES, Plan.OVERPOWER: Trait.WINS_TIES}
_REACT_CASTS = (Reaction.DEFEND, Reaction.COUNTER, Reaction.COMBO)


def intents_of(fight: Fight, actors: list[Actor], slot: Slot) -> list[Intent]:
    intents: list[Intent] = []
    for actor in actors:
        intents += _IN_SLOT[slot](fight, actor)
    return intents


def _reacts(fight: Fight, actor: Actor) -> list[Intent]:
    intents = []
    for react in actor.reacts:
        if react.do in _REACT_CASTS:
            intents.append(_react(fight, actor, react))
    return intents


def _react(fight: Fight, actor: Actor, react: React) -> Intent:
    trusting = Plan.TRUST_INSTINCT in actor.plans and react.do is Reaction.DEFEND
    granted = (Trait.STOPS_AUTO_HIT,) if trusting else ()
    intent = _intent(fight, actor, Slot.REACT, react.do, react.spell, react.targets, granted)
    if intent.flight.has(Trait.FOLLOWS_UP):
        intent.flight.set(follows_up=True)
    if Plan.REACT_QUICKLY in actor.plans:
        intent.is_quick = True
        intent.flight.set(advantage=react.do is Reaction.COUNTER or intent.flight.now.advantage)
    return intent


def _responses(fight: Fight, actor: Actor) -> list[Intent]:
    """T7: the attack comes before the defence."""
    respond = actor.order.respond
    intents = [_response(fight, actor)] if respond.cast else []
    if respond.strike:
        flight = new_flight(fight, actor, Spell(respond.strike), respond.targets, (Trait.PHYSICAL,))
        flight.set(tireless=Plan.DOMINATE in actor.plans)
        intents.append(Intent(flight, Slot.RESPOND, "strike"))
    if respond.reflect:
        intents += _reflection(fight, actor, respond.reflect)
    if respond.defend:
        intents.append(_intent(fight, actor, Slot.RESPOND, "defend", respond.defend, ()))
    return intents


def _afterthoughts(fight: Fight, actor: Actor) -> list[Intent]:
    plan = actor.order.anticipate
    if not plan.spell or Plan.CAST not in plan.do:
        return []
    return [_intent(fight, actor, Slot.ANTICIPATE, "cast", plan.spell, plan.targets)]


_IN_SLOT = {Slot.REACT: _reacts, Slot.RESPOND: _responses, Slot.ANTICIPATE: _afterthoughts}


def _response(fight: Fight, actor: Actor) -> Intent:
    respond, plans = actor.order.respond, actor.plans
    granted = _benefits(plans) if plans else ()
    intent = _intent(fight, actor, Slot.RESPOND, "cast", respond.cast, respond.targets, granted)
    flight = intent.flight
    if flight.now.source:
        return intent
    if plans and (Plan.FOLLOW_UP in plans or Plan.DOMINATE in plans):
        flight.set(follows_up=Plan.FOLLOW_UP in plans, tireless=Plan.DOMINATE in plans)
    prepare = actor.react(Reaction.PREPARE)
    if prepare and not flight.now.follows_up and flight.now.spell.keyword(prepare.keyword):
        flight.set(prepared=prepare.keyword)
        intent.surcharge = fight.library.get(Kind.KEYWORD, prepare.keyword).prepare_price
    return intent


def _benefits(plans: tuple[Plan, ...]) -> tuple[Trait, ...]:
    if Plan.DOMINATE in plans and Plan.OVERPOWER in plans:
        return Trait.WINS_TIES, Trait.MUST_CLASH
    return tuple([_RESPONSE_BENEFITS[each] for each in plans if each in _RESPONSE_BENEFITS])


def _reflection(fight: Fight, actor: Actor, name: str) -> Iterator[Intent]:
    for original in fight.incoming(actor):
        cast = original.now
        if cast.spell.name == name and cast.step < fight.step:
            flight = new_flight(fight, actor, cast.spell, (cast.caster,), _benefits(actor.plans))
            flight.set(tireless=Plan.DOMINATE in actor.plans)
            yield Intent(flight, Slot.RESPOND, "reflect", takes_over=original)
            return
    text = f"{actor.name}'s reflection is nullified: {name} is no longer on its way."
    fight.tell_action("nullified", text, actor, "T7")


@lru_cache(maxsize=256)
def _names_in(spellbook: tuple[str, ...]) -> frozenset[str]:
    return frozenset(each.rpartition("(")[0] for each in spellbook)


def _intent(
    fight: Fight,
    actor: Actor,
    slot: Slot,
    option: str,
    text: str,
    targets: tuple[str, ...],
    granted: tuple[Trait, ...] = (),
) -> Intent:
    spell = read_spell(text, fight.library)
    signature = signature_of(spell.name, fight.library, actor.now, actor.secrets)
    if signature or spell.name in _names_in(actor.secrets.spellbook):
        actor.disclose(signature.name if signature else spell.name)
    if signature and signature.kind is Kind.LIMIT_BREAKER:  # T33: it takes no buff
        return Intent(new_flight(fight, actor, spell, targets, (), signature.name), slot, option)
    flight = new_flight(fight, actor, spell, targets, granted)
    return Intent(flight, slot, option, ability=signature)

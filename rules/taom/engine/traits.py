"""The traits and numbers that ongoing effects give a fighter or a spell during a round."""

from collections.abc import Sequence

from rules.taom.clauses.context import Context
from rules.taom.clauses.ongoing import (
    OngoingEffect,
    apply,
    changing,
    constant_profile,
    giving,
    ongoing_effects,
    profile_of,
)
from rules.taom.clauses.sources import Source, spell_sources
from rules.taom.definitions import Definition
from rules.taom.engine.actors import Actor, Flight
from rules.taom.engine.belongings import reveal
from rules.taom.engine.fight import Fight
from rules.taom.numbers import Quantity
from rules.taom.spells import Spell
from rules.taom.state import Profile
from rules.taom.vocabulary import Number, Trait


def cause_of(fight: Fight, actor: Actor, trait: Trait) -> Definition | None:
    """The status, item or ability that gives a fighter this trait."""
    if not actor.sources:
        return None
    found = giving(trait, _ongoing(fight, actor, actor.sources, Context(fight.arena, actor.now)))
    if found is None:
        return None
    reveal(fight, actor, found.source.compiled.definition)
    return found.source.compiled.definition


def is_exhausted(fight: Fight, actor: Actor, threshold: int) -> bool:
    """T26: read from the mana at the start of the round."""
    if actor.before.mana > threshold or fight.sets_aside("T26", actor):
        return False
    return not cause_of(fight, actor, Trait.TIRELESS)


def suffered(
    fight: Fight, actor: Actor, number: Number, base: Quantity, flight: Flight
) -> tuple[Quantity, list[str]]:
    """The damage or knockback that a fighter takes from a spell, and what changed it."""
    if not actor.sources:
        return base, []
    context = Context(fight.arena, actor.now, flight.caster.now, flight.now.spell, flight.now)
    changes = changing(number, _ongoing(fight, actor, actor.sources, context))
    for each in changes:
        reveal(fight, actor, each.source.compiled.definition)
    return max(0, apply(base, changes)), [e.source.compiled.definition.name for e in changes]


def profile(
    fight: Fight, actor: Actor, spell: Spell, source: str = "", granted: tuple[Trait, ...] = ()
) -> Profile:
    is_plain = not (actor.sources or fight.waivers.granted)
    if is_plain and (known := constant_profile(fight.library, spell, source, granted)):
        return known
    sources = spell_sources(fight.library, spell, source) + actor.sources
    effects = _ongoing(fight, actor, sources, Context(fight.arena, actor.now, spell=spell))
    if actor.secrets.assets:
        for each in effects:
            if each.shapes_spells:
                reveal(fight, actor, each.source.compiled.definition)
    return profile_of(spell.cost, effects, granted)


def in_force(fight: Fight, actor: Actor, sources: Sequence[Source]) -> Sequence[Source]:
    if not fight.waivers.granted:
        return sources
    return [each for each in sources if not fight.sets_aside(each.compiled.rule, actor)]


def _ongoing(
    fight: Fight, actor: Actor, sources: Sequence[Source], context: Context
) -> list[OngoingEffect]:
    return ongoing_effects(in_force(fight, actor, sources), context)

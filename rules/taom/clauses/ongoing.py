"""The clauses that hold at all times, and what they make of a spell or a fighter."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from rules.taom.arena import MID, Arena
from rules.taom.clauses.context import Context, changed
from rules.taom.clauses.formulas import measures
from rules.taom.clauses.sources import Source, spell_sources
from rules.taom.definitions import Effect
from rules.taom.library import Library
from rules.taom.numbers import Quantity, bounded
from rules.taom.options import Options
from rules.taom.spells import Spell
from rules.taom.state import Fighter, Profile
from rules.taom.vocabulary import (
    FIGHTER_TRAITS,
    SPELL_NUMBERS,
    How,
    Measure,
    Number,
    Trait,
    Trigger,
    Verb,
)

MAX_COPIES = 20
MAX_DELAY = 30
MIN_SPEED = -20

_PLAIN = Profile()
_NOWHERE = Arena(Options(), round=0, band=MID, combatants=0)
_RANK = {How.SET: 0, How.ADD: 1, How.SUBTRACT: 1, How.MULTIPLY: 2}
_OF_FIGHTERS = FIGHTER_TRAITS | {Number.DAMAGE_TAKEN, Number.KNOCKBACK_TAKEN, Number.STRIDE}


class OngoingEffect(NamedTuple):
    """An effect that holds now, with its amount worked out."""

    source: Source
    effect: Effect
    amount: Quantity

    @property
    def shapes_spells(self) -> bool:
        return self.effect.do is Verb.OFFER or self.effect.what not in _OF_FIGHTERS


def ongoing_effects(sources: Iterable[Source], context: Context) -> list[OngoingEffect]:
    found = []
    for source in sources:
        for clause in source.compiled.on.get(Trigger.ALWAYS, ()):
            context.x, context.word = source.x, source.word
            if clause.conditions and not context.meets(clause.conditions):
                continue
            for effect in clause.effects:
                amount = context.amount(effect.amount) if effect.amount else 0
                found.append(
                    OngoingEffect(source, effect, ceil(amount) if effect.round_up else amount)
                )
    return found


def giving(trait: Trait, effects: Iterable[OngoingEffect]) -> OngoingEffect | None:
    return next((e for e in effects if e.effect.do is Verb.TRAIT and e.effect.what == trait), None)


def changing(number: Number, effects: Iterable[OngoingEffect]) -> list[OngoingEffect]:
    return [e for e in effects if e.effect.do is Verb.CHANGE and e.effect.what == number]


def apply(base: Quantity, changes: Sequence[OngoingEffect]) -> Quantity:
    """T40: a number is set first, then added to, then multiplied, however the spell is written."""
    if len(changes) > 1:
        changes = sorted(changes, key=lambda e: (_RANK[e.effect.how], e.source.compiled.rule))
    for change in changes:
        base = bounded(changed(base, change.effect.how, change.amount))
    return base


@lru_cache(maxsize=4096)
def constant_profile(
    library: Library, spell: Spell, limit_breaker: str = "", granted: tuple[Trait, ...] = ()
) -> Profile | None:
    """A spell's profile from its keywords alone, or None if it depends on the duel."""
    sources = spell_sources(library, spell, limit_breaker)
    if not all(map(_is_constant, sources)):
        return None
    return profile_of(spell.cost, ongoing_effects(sources, Context(_NOWHERE, Fighter(""))), granted)


def _is_constant(source: Source) -> bool:
    return not any(
        clause.conditions or any(measures(each.amount) - {Measure.X} for each in clause.effects)
        for clause in source.compiled.on.get(Trigger.ALWAYS, ())
    )


def profile_of(
    cost: int, effects: Sequence[OngoingEffect], granted: Iterable[Trait] = ()
) -> Profile:
    traits = set(granted)
    offers = []
    changes: dict[str, list[OngoingEffect]] = {}
    for each in effects:
        if each.effect.do is Verb.OFFER:
            offers.append(each.effect.what)
        elif each.effect.what in SPELL_NUMBERS:
            changes.setdefault(each.effect.what, []).append(each)
        elif each.shapes_spells:
            traits.add(Trait(each.effect.what))
    if not changes:
        return Profile(cost, tuple(sorted(traits)), tuple(offers))

    def number(which: Number, base: Quantity, least: int = 0) -> Quantity:
        return max(least, apply(base, changes[which])) if which in changes else base

    copies = min(MAX_COPIES, floor(number(Number.COPIES, 1, least=1)))
    return Profile(
        number(Number.PRICE, cost * copies),
        tuple(sorted(traits)),
        tuple(offers),
        speed=floor(number(Number.SPEED, 0, least=MIN_SPEED)),
        knockback=floor(number(Number.KNOCKBACK, _PLAIN.knockback)),
        cost_limit=floor(number(Number.COST_LIMIT, _PLAIN.cost_limit)),
        copies=copies,
        delay=min(MAX_DELAY, floor(number(Number.DELAY, 0))),
        dispel_rate=number(Number.DISPEL_RATE, _PLAIN.dispel_rate),
        force=number(Number.FORCE, 1),
    )

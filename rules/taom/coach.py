"""What bots and "what if" need to know of TAoM."""

from collections import Counter
from math import tanh
from random import Random

from rules.core.codec import Json
from rules.core.parts import Coach
from rules.taom.numbers import FAINT
from rules.taom.random_orders import random_order
from rules.taom.ready_made import READY_MADE
from rules.taom.spells import Spell
from rules.taom.state import Cast, Fighter, Secrets, State
from rules.taom.tactics import sensible_orders
from rules.taom.tutorial import TUTORIAL
from rules.taom.views import View
from rules.taom.work import round_work

_WARD_PER_MANA = 0.3  # what a point of spare mana is worth, counted in ward
_LIKELY_TO_HIT = 0.6
_CLEAR_LEAD = 20  # in ward

# A keyword that conjures spells with itself on them fills a duel with hundreds of them, and a bot
# plays hundreds of rounds for one order. So an imagined duel holds only a few.
MAX_ALIKE = 3
MAX_NEW_SPELLS_EACH = 6


class TaomCoach(Coach[State, View]):
    ready_made = READY_MADE
    tutorial = TUTORIAL
    horizon = 4
    budget = 400

    def random_order(self, view: View, random: Random) -> Json:
        return random_order(view, random)

    def sensible_orders(self, view: View, random: Random) -> list[Json]:
        return sensible_orders(view)

    def imagine(self, view: View, random: Random) -> State:
        """Others are taken to hide nothing, and to have no plan but one that has been learned."""
        learned = {name: Secrets(plan) for name, plan in view.secrets.learned.items()}
        secrets = {
            f.name: view.secrets if f.name == view.seat else learned.get(f.name, Secrets())
            for f in view.fighters
        }
        spells = _without_swarms(view.spells) if view.definitions else view.spells
        return State(
            view.options,
            view.fighters,
            secrets,
            view.definitions,
            view.round,
            view.band,
            spells,
            casts_made=max((each.id + 1 for each in view.spells), default=0),
            held=view.declared,
            outcome=view.outcome,
            max_spells=len(spells) + MAX_NEW_SPELLS_EACH * len(view.fighters),
        )

    def prospects(self, state: State, seat: str) -> float:
        side = next(each.side for each in state.fighters if each.name == seat)
        ours = [_score(state, each) for each in state.fighters if each.side == side]
        theirs = [_score(state, each) for each in state.fighters if each.side != side]
        return tanh((sum(ours) / len(ours) - sum(theirs) / max(1, len(theirs))) / _CLEAR_LEAD)

    def work(self, state: State, *, events: int, dice: int) -> float:
        return round_work(state, events)


def _without_swarms(spells: tuple[Cast, ...]) -> tuple[Cast, ...]:
    seen: Counter[tuple[str, Spell, int]] = Counter()
    kept = []
    for cast in spells:
        seen[cast.caster, cast.spell, cast.step] += 1
        if seen[cast.caster, cast.spell, cast.step] <= max(MAX_ALIKE, cast.profile.copies):
            kept.append(cast)
    return tuple(kept)


def _score(state: State, fighter: Fighter) -> float:
    if fighter.out:
        return 0.0
    threats = (c for c in state.spells if c.is_a_threat and fighter.name in c.targets)
    coming = sum(float(cast.strength / fighter.pool) / cast.shares for cast in threats)
    spare = max(0.0, float(fighter.mana) - FAINT)
    return max(0.0, float(fighter.ward) - _LIKELY_TO_HIT * coming + _WARD_PER_MANA * spare)

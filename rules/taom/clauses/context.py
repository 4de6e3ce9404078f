"""What a clause can see when it is tried."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.core.spelling import key
from rules.taom.arena import Arena
from rules.taom.clauses.formulas import evaluate
from rules.taom.definitions import Condition
from rules.taom.numbers import Quantity
from rules.taom.spells import Spell
from rules.taom.state import Cast, Fighter
from rules.taom.vocabulary import Check, Compare, How, Measure, Trait

STRONG = 5  # T3: the least cost of a strong spell

_NO_SPELL = Spell("")
_NOBODY = Fighter("", ward=0, mana=0)


@dataclass(slots=True)
class Context:
    """The fighters and spells that a clause's conditions and amounts refer to.

    A measure of one that is absent is 0.
    """

    arena: Arena
    owner: Fighter
    opponent: Fighter = _NOBODY
    spell: Spell = _NO_SPELL
    cast: Cast | None = None
    before: Cast | None = None  # in a clash: the spell as it went in,
    other: Cast | None = None  # and the spell that it met
    x: int = 0
    word: str = ""
    roll: int = 0
    damage: Quantity = 0

    def measure(self, measure: Measure) -> Quantity:
        return _MEASURES[measure](self)

    def amount(self, formula: str) -> Quantity:
        return evaluate(formula, self.measure)

    def meets(self, conditions: Iterable[Condition]) -> bool:
        return all(self._holds(each) for each in conditions)

    def _holds(self, condition: Condition) -> bool:
        if check := _CHECKS.get(condition.that):
            word = self.word if condition.value == "X" else condition.value
            return check(self, key(word)) == (condition.compare is Compare.IS)
        compare = COMPARISONS[condition.compare]
        return compare(_MEASURES[condition.that](self), self.amount(condition.value))


def changed(number: Quantity, how: How, amount: Quantity) -> Quantity:
    match how:
        case How.ADD:
            return number + amount
        case How.SUBTRACT:
            return number - amount
        case How.MULTIPLY:
            return number * amount
        case How.SET:
            return amount


def _strength(cast: Cast | None) -> Quantity:
    return cast.strength if cast else 0


def _is_weak(context: Context) -> bool:
    if context.cast is None:
        return context.spell.cost < STRONG
    profile = context.cast.profile
    return context.spell.cost * profile.copies < STRONG and Trait.STRONG not in profile.traits


def _has_status(fighter: Fighter, wanted: str) -> bool:
    return any(key(status.name) == wanted for status in fighter.statuses)


_MEASURES: dict[str, Callable[[Context], Quantity]] = {
    Measure.X: lambda c: c.x,
    Measure.ROLL: lambda c: c.roll,
    Measure.POWER: lambda c: c.spell.power,
    Measure.COST: lambda c: c.spell.cost,
    Measure.STRENGTH: lambda c: _strength(c.cast),
    Measure.STRENGTH_AS_CAST: lambda c: c.cast.strength_as_cast if c.cast else 0,
    Measure.STRENGTH_BEFORE: lambda c: _strength(c.before or c.cast),
    Measure.OTHER_STRENGTH: lambda c: _strength(c.other),
    Measure.DAMAGE: lambda c: c.damage,
    Measure.WARD: lambda c: c.owner.ward,
    Measure.MANA: lambda c: c.owner.mana,
    Measure.POOL: lambda c: c.owner.pool,
    Measure.MARKS: lambda c: c.owner.marks,
    Measure.HITS_TAKEN: lambda c: c.owner.hits_taken,
    Measure.HITS_DEALT: lambda c: c.owner.hits_dealt,
    Measure.THEIR_WARD: lambda c: c.opponent.ward,
    Measure.THEIR_MANA: lambda c: c.opponent.mana,
    Measure.THEIR_MARKS: lambda c: c.opponent.marks,
    Measure.DISTANCE: lambda c: c.arena.distance(c.owner.cell, c.opponent.cell),
    Measure.ROUND: lambda c: c.arena.round,
    Measure.COMBATANTS: lambda c: c.arena.combatants,
}

_CHECKS: dict[str, Callable[[Context, str], bool]] = {
    Check.IS_DEFENCE: lambda c, _: c.spell.defence,
    Check.IS_WEAK: lambda c, _: _is_weak(c),
    Check.OTHER_IS_DEFENCE: lambda c, _: bool(c.other and c.other.spell.defence),
    Check.WORD_GIVEN: lambda c, _: c.owner.word_given,
    Check.HAS_KEYWORD: lambda c, word: any(key(k.name) == word for k in c.spell.keywords),
    Check.HAS_STATUS: lambda c, word: _has_status(c.owner, word),
    Check.THEY_HAVE_STATUS: lambda c, word: _has_status(c.opponent, word),
    Check.MOOD: lambda c, word: key(c.owner.mood) == word,
    Check.THEIR_NATURE: lambda c, word: key(c.opponent.nature) == word,
}

COMPARISONS: dict[Compare, Callable[[Quantity, Quantity], bool]] = {
    Compare.IS: operator.eq,
    Compare.IS_NOT: operator.ne,
    Compare.BELOW: operator.lt,
    Compare.AT_MOST: operator.le,
    Compare.AT_LEAST: operator.ge,
    Compare.ABOVE: operator.gt,
}

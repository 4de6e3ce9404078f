"""Works out from a definition's conditions how its sample exchange must be set up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from rules.taom.clauses.context import COMPARISONS
from rules.taom.clauses.formulas import evaluate
from rules.taom.definitions import Clause, Condition, Definition, Kind, Takes
from rules.taom.numbers import FAINT, FULL_MANA, FULL_WARD
from rules.taom.vocabulary import Check, Compare, Measure, Verb

WORD = "angry"  # the X of a keyword that takes a word

# What a sample can arrange, each with the values to try, the most ordinary first.
_VALUES: dict[Measure, Sequence[int]] = {
    Measure.WARD: range(FULL_WARD, 0, -1),
    Measure.THEIR_WARD: range(FULL_WARD, 0, -1),
    Measure.MANA: range(FULL_MANA, 0, -1),
    Measure.THEIR_MANA: range(FULL_MANA, FAINT, -1),
    Measure.POOL: range(1, 11),
    Measure.MARKS: range(100),
    Measure.THEIR_MARKS: range(100),
    Measure.HITS_TAKEN: range(9),
    Measure.HITS_DEALT: range(9),
    Measure.DISTANCE: (2, 1, 3),
    Measure.ROUND: range(1, 25),
    Measure.COMBATANTS: range(2, 9),
    Measure.X: (2, 1, *range(3, 100)),
    Measure.ROLL: range(1, 101),
    Measure.POWER: range(8, -1, -1),
    Measure.OTHER_STRENGTH: (4, 5, 3, 6, 2, 7, 1, 8, 0),
}
_GOES_BY_POWER = (Measure.COST, Measure.STRENGTH, Measure.STRENGTH_AS_CAST, Measure.STRENGTH_BEFORE)


@dataclass
class Circumstances:
    """The numbers and facts that a sample brings about. What is absent is left ordinary."""

    numbers: dict[Measure, int] = field(default_factory=dict)
    facts: dict[Check, list[str]] = field(default_factory=dict)

    def fact(self, check: Check) -> str:
        return self.facts.get(check, [""])[0]


def circumstances_for(definition: Definition) -> Iterator[Circumstances]:
    """The circumstances to try a sample in: for all its clauses at once, then for each."""
    each = [(*clause.conditions, *_implied(clause)) for clause in definition.clauses]
    found: list[Circumstances] = []
    for conditions in (list(chain.from_iterable(each)), *each):
        met = _meeting([*definition.conditions, *conditions], definition)
        if met not in found:
            found.append(met)
            yield from _in_time(met)


def _in_time(met: Circumstances) -> Iterator[Circumstances]:
    """The circumstances with each round to start in, since a spell can act two rounds late."""
    wanted = met.numbers.get(Measure.ROUND, 1)
    for start in range(wanted, max(0, wanted - 3), -1):
        yield Circumstances(met.numbers | {Measure.ROUND: start}, met.facts)


def _implied(clause: Clause) -> Iterator[Condition]:
    """The conditions that a clause needs but does not state: a status, if it removes one."""
    for effect in clause.effects:
        if effect.do is Verb.REMOVE_STATUS:
            yield Condition(Check.HAS_STATUS, value=effect.what)
            yield Condition(Check.THEY_HAVE_STATUS, value=effect.what)


def _meeting(conditions: Sequence[Condition], definition: Definition) -> Circumstances:
    met = Circumstances()
    tests: dict[Measure, list[Condition]] = {}
    for condition in conditions:
        if condition.that in set(Measure):
            measure = Measure(condition.that)
            tests.setdefault(Measure.POWER if measure in _GOES_BY_POWER else measure, []).append(
                condition
            )
        elif condition.compare is Compare.IS:
            word = WORD if condition.value == "X" else condition.value
            met.facts.setdefault(Check(condition.that), []).append(word)
        elif condition.that == Check.IS_WEAK:
            tests.setdefault(Measure.POWER, []).append(Condition(Measure.POWER, Compare.ABOVE, "4"))
    if Check.IS_WEAK in met.facts:
        tests.setdefault(Measure.POWER, []).append(Condition(Measure.POWER, Compare.AT_MOST, "4"))

    def value_of(measure: Measure) -> int:
        measure = Measure.POWER if measure in _GOES_BY_POWER else measure
        return met.numbers.get(measure, _values(measure, definition)[0])

    for measure in sorted(tests.keys() & _VALUES.keys(), key=lambda each: each is not Measure.X):
        for value in _values(measure, definition):
            if all(
                COMPARISONS[c.compare](value, evaluate(c.value, value_of)) for c in tests[measure]
            ):
                met.numbers[measure] = value
                break
    return met


def _values(measure: Measure, definition: Definition) -> Sequence[int]:
    values = _VALUES.get(measure, (0,))
    if measure is Measure.X and definition.kind is Kind.KEYWORD:
        most = 7 if definition.takes is Takes.PERCENT else definition.most_x
        return [x for x in values if x <= most]
    return values

"""The chance of each outcome of a stage, once its picks are known.

Only the rolls that the outcomes look at are gone through. The odds are exact unless that would
take more than the work allowed; then they are estimated by throwing dice of their own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rules.core.dice import Dice
from rules.core.formulas import Formula, Number, TooManyCases
from rules.core.formulas.nodes import Function, Junction, Operation
from rules.core.formulas.odds import ways_to_roll
from rules.core.rulings import Waivers
from rules.house import keys
from rules.house.engine.fight import Fight, Side
from rules.house.engine.stages import calls_for_rethrow, forget_rolls, is_due, outcomes_reached
from rules.house.game import MAX_RETHROWS, Roll
from rules.house.state import held

MAX_CASES = 20_000  # for one fighter's odds, against all that the foe might pick
_CASES_A_DIE = 3  # throwing a die costs about as much as trying this many cases
_COMPARISONS = frozenset("=≠<≤>≥")

Reached = tuple[str, ...]  # the names of one fighter's outcomes
Place = tuple[Side, str]  # one fighter's value


@dataclass(frozen=True, slots=True)
class Odds:
    """The chance of each outcome, by name. "" stands for none."""

    chances: dict[str, Fraction]
    is_exact: bool = True


def places_read(fight: Fight, side: Side) -> set[Place]:
    """Every value on which this fighter's outcomes in the stage can depend."""
    stage = fight.stage
    pending = [(side, outcome.when) for outcome in stage.outcomes]
    pending += [(each, roll.again_if) for roll in stage.rolls for each in fight.those(roll.who)]
    read = {(each, r.name) for r in stage.rolls if r.again_if for each in fight.those(r.who)}
    seen: set[Place] = set()
    while pending or read - seen:
        for whose, formula in pending:
            read |= set(_places(fight, whose, formula))
        pending = []
        for whose, key in read - seen:
            seen.add((whose, key))
            for roll in (r for r in stage.rolls if key in (r.name, keys.natural(r.name))):
                pending += [(whose, roll.dice), (whose, roll.only_if)]
            if any(key == outcome.key for outcome in stage.outcomes):
                pending += [(whose, outcome.when) for outcome in stage.outcomes]
    return read


def odds_of(fight: Fight, side: Side, waivers: Waivers, most_cases: int = MAX_CASES) -> Odds:
    """The chance of each of a fighter's outcomes in this stage.

    `fight` has the stage's picks revealed and its tables looked up, and is left so.
    """
    tree = _Tree(fight, side, waivers, most_cases)
    try:
        return Odds(_by_name(tree.exact()))
    except TooManyCases:
        forget_rolls(fight)
        return Odds(_by_name(tree.sampled()), is_exact=False)


def _by_name(cases: dict[Reached, Fraction]) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = {}
    for reached, chance in cases.items():
        for name in reached or [""]:
            chances[name] = chances.get(name, 0) + chance
    return {name: chance for name, chance in chances.items() if chance}


def _places(fight: Fight, side: Side, formula: Formula | None) -> Iterator[Place]:
    for name in formula.names if formula else ():
        yield (fight.foe(side) if name.key[0] == keys.FOE else side), name.key[1]


class _Tree:
    def __init__(self, fight: Fight, side: Side, waivers: Waivers, most_cases: int) -> None:
        self.fight, self.side, self.waivers, self.left = fight, side, waivers, most_cases
        self.most_cases = most_cases
        self.read = read = places_read(fight, side)
        stage = fight.stage
        self.throws = [
            (each, roll)
            for roll in stage.rolls
            for each in fight.those(roll.who)
            if {(each, roll.name), (each, keys.natural(roll.name))} & read
        ]
        self.sums = {roll for roll in stage.rolls if not roll.dice.pools}
        foe = fight.foe(side)
        is_mutual = any((foe, outcome.key) in read for outcome in stage.outcomes)
        self.tried = fight.those("attacker") if is_mutual else [side]
        self.fresh = [(s, o.key) for s in self.tried for o in stage.outcomes if not s[o.key]]
        conditions = [(s, outcome.when) for s in self.tried for outcome in stage.outcomes]
        conditions += [(s, roll.again_if) for roll in stage.rolls for s in fight.those(roll.who)]
        self.conditions = [(s, condition) for s, condition in conditions if condition]
        self.ways: dict[object, list[tuple[tuple[Number, int], int]]] = {}
        self.tests: dict[int, list[tuple[Side, Operation]] | None] = {}
        self.found: dict[tuple[Reached, bool], Counter[int]] = defaultdict(Counter)

    def exact(self) -> dict[Reached, Fraction]:
        self._branch(0, 1, 1)
        once = {
            case: sum((Fraction(ways, every) for every, ways in shares.items()), Fraction())
            for case, shares in self.found.items()
        }
        again = sum((chance for (_, is_again), chance in once.items() if is_again), Fraction())
        settles = sum(again**rethrows for rethrows in range(MAX_RETHROWS + 1))
        cases: dict[Reached, Fraction] = {}
        for (reached, is_again), chance in once.items():
            share = again**MAX_RETHROWS if is_again else settles
            cases[reached] = cases.get(reached, 0) + chance * share
        return cases

    def sampled(self) -> dict[Reached, Fraction]:
        dice, counts, rethrows = Dice("odds", 0), Counter[Reached](), 0
        while not counts or (len(dice.rolls) + counts.total()) * _CASES_A_DIE < self.most_cases:
            for side, roll in self.throws:
                if is_due(side, roll):
                    thrown = side.throw(roll.dice, dice, "")
                    self._show(side, roll, (held(thrown.total), thrown.natural))
            reached, is_again = self._judge()
            rethrows = rethrows + 1 if is_again and rethrows < MAX_RETHROWS else 0
            if not rethrows:
                counts[reached] += 1
            forget_rolls(self.fight)
        return {reached: Fraction(times, counts.total()) for reached, times in counts.items()}

    def _branch(self, index: int, ways: int, every: int) -> None:
        """Goes through the results of one throw. The chance of getting here is ways in every."""
        while index < len(self.throws) and not is_due(*self.throws[index]):
            index += 1
        if index == len(self.throws):
            self._spend(1)
            self.found[self._judge()][every] += ways
            return
        side, roll = self.throws[index]
        results = self._results(side, roll)
        total = sum(weight for _, weight in results)
        merged = self._merged(index, results)
        for place, (result, weight) in enumerate(merged):
            before = self.left
            self._show(side, roll, result)
            self._branch(index + 1, ways * weight, every * total)
            if place == 1 and (before - self.left) * (len(merged) - 2) > 2 * self.left:
                raise TooManyCases  # at this rate, so there is no point in going on
        del side.values[roll.name], side.values[keys.natural(roll.name)]

    def _results(self, side: Side, roll: Roll) -> list[tuple[tuple[Number, int], int]]:
        if roll in self.sums:
            return [((held(side.worth(roll.dice)), 0), 1)]
        key = (side, roll, *(side.lookup(name.key) for name in roll.dice.names))
        if key not in self.ways:
            has_natural = (side, keys.natural(roll.name)) in self.read
            ways = Counter[tuple[Number, int]]()
            counted = ways_to_roll(roll.dice, side.lookup, self._spend_counting)
            for (total, natural), weight in counted.items():
                ways[held(total), natural if has_natural else 0] += weight
            self.ways[key] = sorted(ways.items())
        return self.ways[key]

    def _merged(
        self, index: int, results: Sequence[tuple[tuple[Number, int], int]]
    ) -> Sequence[tuple[tuple[Number, int], int]]:
        """For the last throw, one result for each run that all the comparisons treat alike."""
        side, roll = self.throws[index]
        if len(results) < 12 or (tests := self._steady_tests(index)) is None:
            return results

        def signs(place: int) -> list[int]:
            self._spend(1)
            self._show(side, roll, results[place][0])
            gaps = (whose.worth(test.left) - whose.worth(test.right) for whose, test in tests)
            return [(gap > 0) - (gap < 0) for gap in gaps]

        def runs(low: int, high: int, first: list[int], last: list[int]) -> list[int]:
            """Where a new run starts after `low`, up to `high`."""
            if first == last or high - low == 1:
                return [] if first == last else [high]
            half = signs(middle := (low + high) // 2)
            return runs(low, middle, first, half) + runs(middle, high, half, last)

        end = len(results) - 1
        starts = [0, *runs(0, end, signs(0), signs(end))]
        before = [0, *accumulate(weight for _, weight in results)]
        spans = zip(starts, [*starts[1:], end + 1], strict=True)
        return [(results[low][0], before[high] - before[low]) for low, high in spans]

    def _steady_tests(self, index: int) -> list[tuple[Side, Operation]] | None:
        """The comparisons that read a throw, if nothing else does and each only adds it up."""
        side, roll = self.throws[index]
        later = {(s, r.name) for s, r in self.throws[index + 1 :] if r.name not in s.values}
        if later - {(side, roll.name)} or (side, keys.natural(roll.name)) in self.read:
            return None
        if index not in self.tests:
            self.tests[index] = self._tests_of(side, roll)
        return self.tests[index]

    def _tests_of(self, side: Side, roll: Roll) -> list[tuple[Side, Operation]] | None:
        tests = []
        for whose, condition in self.conditions:
            key = (keys.OWN if whose is side else keys.FOE, roll.name)
            for test in (each for each in _tests(condition) if _reads(each, key)):
                if not isinstance(test, Operation) or test.sign not in _COMPARISONS:
                    return None
                if not all(_only_adds(part, key) for part in test.parts):
                    return None
                tests.append((whose, test))
        return tests

    def _show(self, side: Side, roll: Roll, result: tuple[Number, int]) -> None:
        side.values[roll.name], side.values[keys.natural(roll.name)] = result

    def _judge(self) -> tuple[Reached, bool]:
        is_again = calls_for_rethrow(self.fight) is not None
        reached = outcomes_reached(self.fight, self.tried, self.waivers)
        for side, key in self.fresh:
            side.values.pop(key, None)
        return tuple([outcome.name for side, outcome in reached if side is self.side]), is_again

    def _spend_counting(self, cases: int) -> None:
        self._spend(cases // 8)  # adding two dice up is far less work than trying a case

    def _spend(self, cases: int) -> None:
        self.left -= cases
        if self.left < 0:
            raise TooManyCases


def _tests(condition: Formula) -> Iterator[Formula]:
    if isinstance(condition, Junction) or (
        isinstance(condition, Function) and condition.name == "not"
    ):
        for part in condition.parts:
            yield from _tests(part)
    else:
        yield condition


def _reads(formula: Formula, key: keys.Key) -> bool:
    return any(name.key == key for name in formula.names)


def _only_adds(formula: Formula, key: keys.Key) -> bool:
    if not formula.parts or not _reads(formula, key):
        return True
    is_sum = isinstance(formula, Operation) and formula.sign in "+−"
    return is_sum and all(_only_adds(part, key) for part in formula.parts)

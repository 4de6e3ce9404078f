"""The exact chance of each result of a formula."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import comb
from typing import TypeVar

from rules.core.formulas.nodes import (
    FUNCTIONS,
    MAX_EXPLOSIONS,
    OPERATORS,
    Formula,
    Function,
    Junction,
    Lookup,
    Number,
    Operation,
    Pool,
)
from rules.core.formulas.rolling import no_names

MAX_CASES = 200_000

Result = tuple[Number, int]  # the total, and what the dice alone came to
T = TypeVar("T")


class TooManyCases(Exception):
    """Exact odds would take more work than is allowed."""


def chances(formula: Formula, lookup: Lookup = no_names) -> dict[Number, Fraction]:
    ways = ways_to_roll(formula, lookup)
    totals: dict[Number, int] = defaultdict(int)
    for (total, _), weight in ways.items():
        totals[total] += weight
    every = sum(ways.values())
    return {total: Fraction(totals[total], every) for total in sorted(totals)}


def ways_to_roll(
    formula: Formula, lookup: Lookup, spend: Callable[[int], None] | None = None
) -> dict[Result, int]:
    """Each result's weight: its chance is its share of them all. `spend` is told of the work."""
    return _Counter(lookup, spend).ways(formula)


class _Counter:
    def __init__(self, lookup: Lookup, spend: Callable[[int], None] | None) -> None:
        self.lookup, self.spend = lookup, spend
        self.cases = 0

    def ways(self, formula: Formula) -> dict[Result, int]:
        match formula:
            case Pool():
                return {(total, total): weight for total, weight in self._pool(formula).items()}
            case Operation():
                return self._operate(OPERATORS[formula.sign], *map(self.ways, formula.parts))
            case Function():
                function = FUNCTIONS[formula.name]
                return self._operate(lambda a, _: function(a), self.ways(formula.of), {(0, 0): 1})
            case Junction():
                holds = any if formula.word == "or" else all
                ways, *others = map(self.ways, formula.conditions)
                for other in others:
                    ways = self._operate(lambda a, b: holds((a, b)), ways, other)
                return ways
        return {(+formula.value(self.lookup), 0): 1}

    def _operate(
        self,
        operator: Callable[[Number, Number], Number],
        left: dict[Result, int],
        right: dict[Result, int],
    ) -> dict[Result, int]:
        return self._combine(lambda a, b: (+operator(a[0], b[0]), a[1] + b[1]), left, right)

    def _combine(
        self, join: Callable[[T, T], T], left: dict[T, int], right: dict[T, int]
    ) -> dict[T, int]:
        self._spend(len(left) * len(right))
        ways: dict[T, int] = defaultdict(int)
        for first, weight in left.items():
            for second, other_weight in right.items():
                ways[join(first, second)] += weight * other_weight
        return ways

    def _pool(self, pool: Pool) -> dict[int, int]:
        count, sides = pool.size(self.lookup)
        keep, is_highest = pool.kept(count, self.lookup)
        score = pool.scoring(self.lookup)
        if keep < count:
            return self._best(self._die(pool, sides, int), count, keep, is_highest, score)
        die, ways = self._die(pool, sides, score), {0: 1}
        for _ in range(count):
            ways = self._combine(int.__add__, ways, die)
        return ways

    def _die(self, pool: Pool, sides: int, score: Callable[[int], int]) -> dict[int, int]:
        """One die, built up from its last possible explosion to its first throw."""
        faces = range(pool.lowest, pool.lowest + sides)
        low = [face for face in faces if pool.rerolls is not None and face <= pool.rerolls]
        first = {face: len(low) + (0 if low and face <= low[-1] else sides) for face in faces}
        later = [dict.fromkeys(faces, 1)] * (MAX_EXPLOSIONS if pool.explodes and sides > 1 else 0)
        onward = {0: 1}
        for throw in [*later, first]:
            self._spend(sides + len(onward))
            ways: dict[int, int] = defaultdict(int)
            every = sum(onward.values())
            for face, weight in throw.items():
                for more, ways_on in (onward if face == faces[-1] else {0: every}).items():
                    ways[score(face) + more] += weight * ways_on
            onward = ways
        return onward

    def _best(
        self,
        die: dict[int, int],
        count: int,
        keep: int,
        is_highest: bool,
        score: Callable[[int], int],
    ) -> dict[int, int]:
        """The weight of each total when only `keep` of `count` dice are kept.

        Goes through the faces from the best down, choosing how many dice show each.
        """
        states = {(0, 0): 1}  # the dice placed so far, and the total of those that are kept
        for face in sorted(die, reverse=is_highest):
            self._spend(len(states) * (count + 1))
            after: dict[tuple[int, int], int] = defaultdict(int)
            for (placed, total), weight in states.items():
                for showing in range(count - placed + 1):
                    gained = score(face) * max(0, min(showing, keep - placed))
                    ways = comb(count - placed, showing) * die[face] ** showing
                    after[placed + showing, total + gained] += weight * ways
            states = after
        return {total: weight for (placed, total), weight in states.items() if placed == count}

    def _spend(self, cases: int) -> None:
        if self.spend:
            self.spend(cases)
        self.cases += cases
        if self.cases > MAX_CASES:
            raise TooManyCases

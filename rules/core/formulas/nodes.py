"""A formula as a tree. A condition is a formula that is worth 1 if it holds, and 0 if not."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

MAX_DICE = 100  # in one formula
MAX_POOL = 30  # dice in a pool whose size is worked out
MAX_SIDES = 1_000
MAX_EXPLOSIONS = 9  # of one die

Number = int | Fraction
Lookup = Callable[[Any], Number]  # the value of a name, given its key


def _divide(left: Number, right: Number) -> Number:
    if not right:
        return 0
    quotient = Fraction(left, right)
    return quotient.numerator if quotient.denominator == 1 else quotient


OPERATORS: dict[str, Callable[[Any, Any], Number]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": _divide,
    "max": max,
    "min": min,
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
FUNCTIONS: dict[str, Callable[[Any], Number]] = {
    "−": operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "abs": abs,
    "not": operator.not_,
    "even": lambda number: number % 2 == 0,
    "odd": lambda number: number % 2 == 1,
}


class Formula:
    __slots__ = ()

    @property
    def parts(self) -> tuple["Formula", ...]:
        return ()

    def value(self, lookup: Lookup) -> Number:
        """What a formula with no dice in it is worth."""
        raise NotImplementedError

    def walk(self) -> Iterator["Formula"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> list["Name"]:
        return [node for node in self.walk() if isinstance(node, Name)]

    @property
    def pools(self) -> list["Pool"]:
        return [node for node in self.walk() if isinstance(node, Pool)]


@dataclass(frozen=True, slots=True)
class Constant(Formula):
    number: Number

    def value(self, lookup: Lookup) -> Number:
        return self.number


@dataclass(frozen=True, slots=True)
class Name(Formula):
    """A name in a formula, such as "Skill".

    `key` is what its value is looked up by. A flag is yes or no, and `denial` says its no.
    """

    key: Any
    words: str
    denial: str = ""

    @property
    def is_flag(self) -> bool:
        return bool(self.denial)

    def value(self, lookup: Lookup) -> Number:
        return lookup(self.key)


@dataclass(frozen=True, slots=True)
class Function(Formula):
    name: str
    of: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.of,)

    def value(self, lookup: Lookup) -> Number:
        return FUNCTIONS[self.name](self.of.value(lookup))


@dataclass(frozen=True, slots=True)
class Operation(Formula):
    sign: str
    left: Formula
    right: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.left, self.right

    def value(self, lookup: Lookup) -> Number:
        return OPERATORS[self.sign](self.left.value(lookup), self.right.value(lookup))


@dataclass(frozen=True, slots=True)
class Junction(Formula):
    """Conditions joined by "and" or "or". It looks no further than it must."""

    word: str
    conditions: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.conditions

    def value(self, lookup: Lookup) -> Number:
        decisive = self.word == "or"
        for condition in self.conditions:
            if bool(condition.value(lookup)) == decisive:
                return decisive
        return not decisive


@dataclass(frozen=True, slots=True)
class Pool(Formula):
    """Dice of one size, added up or, with a `test`, counted. Faces run upwards from `lowest`."""

    count: Formula
    sides: Formula
    lowest: int = 1
    explodes: bool = False
    rerolls: int | None = None  # a face up to this is thrown again, once
    select: str = ""  # kh, kl, dh or dl: keep or drop the highest or the lowest
    selected: Formula = Constant(1)
    test: str = ""  # a comparison's sign
    target: Formula = Constant(0)
    doubles: int | None = None  # a success from this face up counts twice
    cancels: int | None = None  # a face up to this takes a success away

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.count, self.sides, self.selected, self.target

    def size(self, lookup: Lookup) -> tuple[int, int]:
        """How many dice, of how many sides. What is worked out is held within the limits."""
        if isinstance(self.count, Constant) and isinstance(self.sides, Constant):
            return int(self.count.number), int(self.sides.number)
        most = MAX_DICE if isinstance(self.count, Constant) else MAX_POOL
        count, sides = math.floor(self.count.value(lookup)), math.floor(self.sides.value(lookup))
        return max(0, min(count, most)), max(1, min(sides, MAX_SIDES))

    def kept(self, count: int, lookup: Lookup) -> tuple[int, bool]:
        """How many of the dice count, and whether those are the highest."""
        if not self.select:
            return count, True
        selected = max(0, min(math.floor(self.selected.value(lookup)), count))
        return selected if self.select[0] == "k" else count - selected, self.select in ("kh", "dl")

    def scoring(self, lookup: Lookup) -> Callable[[int], int]:
        """What a face adds to the pool's result."""
        if not self.test:
            return int
        passes, target = OPERATORS[self.test], self.target.value(lookup)

        def score(face: int) -> int:
            counts_twice = self.doubles is not None and face >= self.doubles
            cancels = self.cancels is not None and face <= self.cancels
            return int(passes(face, target)) * (1 + counts_twice) - cancels

        return score

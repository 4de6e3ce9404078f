"""Throws a formula with the duel's dice, and keeps the sum behind the result."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.core.dice import Dice
from rules.core.formulas.nodes import (
    FUNCTIONS,
    MAX_EXPLOSIONS,
    OPERATORS,
    Formula,
    Function,
    Junction,
    Lookup,
    Name,
    Number,
    Operation,
    Pool,
)
from rules.core.formulas.words import figure, needs_brackets


@dataclass(slots=True)
class Thrown:
    """The result of rolling a formula: its total, and the working that led to it.

    `natural` is what the dice alone came to. `dice` goes in an event's `numbers["dice"]`.
    """

    total: Number = 0
    natural: int = 0
    working: str = ""
    dice: list[dict[str, Any]] = field(default_factory=list)

    @property
    def arithmetic(self) -> str:
        """The working and the total, such as "2d6 (3, 5) + Skill 9 = 17"."""
        return f"{self.working} = {figure(self.total)}"


def no_names(key: Any) -> Number:
    raise KeyError(key)


def roll(
    formula: Formula,
    dice: Dice,
    seat: str,
    purpose: str,
    lookup: Lookup = no_names,
    label: Callable[[Name], str] = lambda name: name.words,
) -> Thrown:
    """Throw a formula's dice and work out its total.

    `lookup` gives a name's value from its key, and `label` its words in the arithmetic.
    """
    thrown = Thrown()
    thrower = _Thrower(dice, seat, purpose, lookup, label, thrown)
    thrown.total, thrown.working = thrower.work_out(formula)
    return thrown


@dataclass(slots=True)
class _Thrower:
    dice: Dice
    seat: str
    purpose: str
    lookup: Lookup
    label: Callable[[Name], str]
    thrown: Thrown

    def work_out(self, formula: Formula) -> tuple[Number, str]:
        if isinstance(formula, Name):
            value = +self.lookup(formula.key)
            return value, f"{self.label(formula)} {figure(value)}"
        if isinstance(formula, Pool):
            return self._pool(formula)
        if isinstance(formula, Operation):
            return self._operation(formula)
        if isinstance(formula, Function):
            inner, working = self.work_out(formula.of)
            return +FUNCTIONS[formula.name](inner), f"{formula.name}({working})"
        if isinstance(formula, Junction):
            values, workings = zip(*map(self.work_out, formula.conditions), strict=True)
            holds = any(values) if formula.word == "or" else all(values)
            return int(holds), f"({f' {formula.word} '.join(workings)})"
        value = formula.value(self.lookup)
        return value, figure(value)

    def _operation(self, whole: Operation) -> tuple[Number, str]:
        (left, first), (right, second) = self.work_out(whole.left), self.work_out(whole.right)
        value = +OPERATORS[whole.sign](left, right)
        if whole.sign in ("max", "min"):
            return value, f"{whole.sign}({first}, {second})"
        if needs_brackets(whole.left, whole, is_right=False):
            first = f"({first})"
        if needs_brackets(whole.right, whole, is_right=True):
            second = f"({second})"
        working = f"{first} {whole.sign} {second}"
        return value, working if whole.sign in "+−×÷" else f"({working})"

    def _pool(self, pool: Pool) -> tuple[Number, str]:
        count, sides = pool.size(self.lookup)
        if pool.explodes or pool.select or pool.test or pool.rerolls is not None:
            total, shown = self._modified(pool, count, sides)
        else:
            faces = [self._face(pool, sides) for _ in range(count)]
            total, shown = sum(faces), ", ".join(map(str, faces)) or "none"
        self.thrown.natural += total
        size = f"d{sides}" if pool.lowest == 1 else f"d[{pool.lowest}…{pool.lowest + sides - 1}]"
        return total, f"{'' if count == 1 else count}{size} ({shown})"

    def _modified(self, pool: Pool, count: int, sides: int) -> tuple[int, str]:
        throws = [self._die(pool, sides) for _ in range(count)]
        keep, is_highest = pool.kept(count, self.lookup)
        kept = sorted(throws, key=sum, reverse=is_highest)[:keep] if keep < count else throws
        score = pool.scoring(self.lookup)
        total = sum(score(face) for faces in kept for face in faces)
        shown = _faces(throws) + (f"; kept {_faces(kept)}" if keep < count else "")
        if pool.test:
            shown += f"; {self._successes(pool, [face for faces in kept for face in faces])}"
        return total, shown

    def _successes(self, pool: Pool, faces: list[int]) -> str:
        target = pool.target.value(self.lookup)
        passed = [face for face in faces if OPERATORS[pool.test](face, target)]
        words = f"{len(passed)} of them {pool.test} {figure(target)}"
        if pool.doubles and (doubled := sum(face >= pool.doubles for face in passed)):
            words += f", {doubled} counted twice"
        if pool.cancels and (cancelled := sum(face <= pool.cancels for face in faces)):
            words += f", {cancelled} taken away"
        return words

    def _die(self, pool: Pool, sides: int) -> list[int]:
        """One die's face, followed by those of its explosions."""
        faces = [self._face(pool, sides)]
        if pool.rerolls is not None and faces[0] <= pool.rerolls:
            faces = [self._face(pool, sides)]
        top = pool.lowest + sides - 1
        while pool.explodes and sides > 1 and faces[-1] == top and len(faces) <= MAX_EXPLOSIONS:
            faces.append(self._face(pool, sides))
        return faces

    def _face(self, pool: Pool, sides: int) -> int:
        die = self.dice.roll(self.seat, self.purpose, sides)
        face = die.face + pool.lowest - 1
        self.thrown.dice.append({"sides": sides, "face": face, "by_hand": die.by_hand})
        return face


def _faces(throws: list[list[int]]) -> str:
    return ", ".join(["+".join(map(str, faces)) for faces in throws]) or "none"

"""Reads a formula or a condition.

condition  = all {"or" all}
all        = test {"and" test}
test       = "not" test | "(" condition ")" | name span | sum [comparison sum | parity]
span       = "is" number ("to" | "-") number | "is between" number "and" number
parity     = "is even" | "is odd"
sum        = product {("+" | "-") product}
product    = signed {("*" | "/") signed}
signed     = ["-" | "+"] ([atom] "d" (atom | "%" | "F") {modifier} | atom)
atom       = number | name | function "(" sum {"," sum} ")" | "(" sum ")"
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import NoReturn

from rules.core.formulas.nodes import (
    MAX_DICE,
    MAX_POOL,
    MAX_SIDES,
    Constant,
    Formula,
    Function,
    Junction,
    Name,
    Operation,
    Pool,
)
from rules.core.formulas.vocabulary import Vocabulary, plain
from rules.core.refusals import Refused

MAX_LENGTH = 200
MAX_DEPTH = 8
MAX_NUMBER = 1_000_000

_NO_NAMES = Vocabulary({})
_COMMAND = re.compile(r"[/!.]?(?:roll|random|dice)\b ?|[/!.]r\b ?")
_DICE_TAG = re.compile(r"\[(dice|roll)(?:\](.+)\[/\1|=(.+))\]")  # a forum's own BBCode
_RANGE = re.compile(r"(?:(\d{1,7}) ?(?:-|to) ?)?(\d{1,7})")
_NUMBER = r"\d*\.\d+|\d+"
_SPAN = r"(?:==?|is(?: between| from)?) ?([0-9]{1,6}) ?(?:-|to|and) ?([0-9]{1,6})(?![0-9.d])"
_DIE = r"d(?= ?[\d(%]|f\b|f[^a-z])"
_LOW_FACES = r"(?:1(?!\d)|<=?[1-9]\d{0,3})"  # as on Roll20, "<2" is "2 or less"
_SIGNS = {
    "≥": r">=|=>|≥|(?:is )?at least\b",
    "≤": r"<=|=<|≤|(?:is )?at most\b",
    "≠": r"!=|<>|≠|is not\b|isn't\b",
    ">": r">|(?:is )?(?:over|above|(?:more|higher|greater) than)\b|beats\b",
    "<": r"<|(?:is )?(?:under|below|(?:less|lower) than)\b",
    "=": r"==?|is\b|equals\b",
}
_SELECTIONS = {
    "kl": r"kl|keep (?:the )?lowest",
    "kh": r"keep (?:the )?highest|keep|kh?",
    "dh": r"dh|drop (?:the )?highest",
    "dl": r"dl|drop (?:the )?lowest|d(?=\d)",
}


def parse(text: str, names: Vocabulary = _NO_NAMES) -> Formula:
    """Dice, numbers and names: "2d6 + Skill", "6d6>=4", "/roll 1-100". Raises `Refused`."""
    typed = _tidied(text)
    if (command := _COMMAND.match(typed)) and not names.match(typed, 0):
        typed = typed[command.end() :]
        if span := _RANGE.fullmatch(typed):
            return _checked(_range(int(span[1] or 1), int(span[2])))
        top = re.sub(r"^1 ?(?:-|to) ?", "", typed)
        if (found := names.match(top, 0)) and found[1] == len(top):
            return Pool(Constant(1), found[0])
    elif _is_bare_range(typed):
        raise Refused(f"“{typed}” throws no dice: it is a sum. For a roll, write /roll {typed}.")
    parser = _Parser(typed, names)
    return _checked(parser.finish(parser.sum()))


def _is_bare_range(typed: str) -> bool:
    """Whether it reads like "1-100". With spaces, "1 - 3" is a subtraction."""
    span = _RANGE.fullmatch(typed)
    return bool(span and span[1] and int(span[1]) < int(span[2]) and " - " not in typed)


def parse_condition(text: str, names: Vocabulary) -> Formula:
    """Something that holds or does not: "Attack > Defence and not Stunned". It throws no dice."""
    parser = _Parser(_tidied(text).removeprefix("if "), names)
    condition = parser.finish(parser.condition())
    if condition.pools:
        raise Refused("A condition throws no dice. Add a roll, and use its name here.")
    joined = (node for node in condition.walk() if isinstance(node, Junction))
    if any(isinstance(part, Constant) for node in joined for part in node.parts):
        raise Refused("A number alone is no condition. Say what it is compared with.")
    return condition


def _tidied(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refused(f"A formula has at most {MAX_LENGTH} characters.")
    typed = plain(text).removeprefix("[[").removesuffix("]]").strip()
    tagged = _DICE_TAG.fullmatch(typed)
    return (tagged[2] or tagged[3]).strip() if tagged else typed


def _range(low: int, high: int) -> Pool:
    if high < low:
        raise Refused(f"A roll from {low} to {high} has no faces. Put the lower number first.")
    return Pool(Constant(1), Constant(high - low + 1), lowest=low)


def _checked(formula: Formula) -> Formula:
    dice = 0
    for pool in formula.pools:
        if any(part.pools for part in pool.parts):
            raise Refused("Dice cannot set the number or the size of other dice in one formula.")
        for part in (pool.count, pool.sides, pool.selected):
            if isinstance(part, Constant) and (part.number < 1 or part.number % 1):
                raise Refused("Dice and their sides are counted in whole numbers, from 1 up.")
        if isinstance(pool.sides, Constant) and pool.sides.number > MAX_SIDES:
            raise Refused(f"A die has at most {MAX_SIDES:,} sides.")
        if pool.explodes and pool.select and pool.test:
            raise Refused("Exploding dice can be kept or counted, but not both.")
        dice += int(pool.count.number) if isinstance(pool.count, Constant) else MAX_POOL
    if dice > MAX_DICE:
        raise Refused(f"A formula throws at most {MAX_DICE} dice.")
    return formula


def is_condition(formula: Formula) -> bool:
    match formula:
        case Name():
            return formula.is_flag
        case Function():
            return formula.name in ("not", "even", "odd")
        case Operation():
            return formula.sign in _SIGNS
    return isinstance(formula, Junction)


class _Parser:
    def __init__(self, text: str, names: Vocabulary) -> None:
        self.text, self.names = text, names
        self.at = self.depth = 0

    def finish(self, formula: Formula) -> Formula:
        if self.rest:
            self.fail("a sign such as + or −")
        return formula

    def condition(self) -> Formula:
        either = [self.all()]
        while self.take(r"or\b"):
            last, new = either[-1], self.all()
            match last, new:
                case Operation(sign="=", left=Name() as name), Constant():  # "Roll is 1 or 2"
                    new = Operation("=", name, new)
            either.append(new)
        return either[0] if len(either) == 1 else Junction("or", tuple(either))

    def all(self) -> Formula:
        tests = [self.test()]
        while self.take(r"and\b|&&?"):
            tests.append(self.test())
        return tests[0] if len(tests) == 1 else Junction("and", tuple(tests))

    def test(self) -> Formula:
        if not self.name_ahead() and self.take(r"not\b"):
            with self.deeper():
                return Function("not", self.test())
        left = self.sum()
        if parity := self.take(r"is (?:even|odd)\b"):
            return Function(parity.removeprefix("is "), left)
        span = re.match(_SPAN, self.rest) if isinstance(left, Name) else None
        if span and int(span[1]) < int(span[2]):
            self.take(_SPAN)
            ends = zip("≥≤", span.groups(), strict=True)
            return Junction("and", tuple(Operation(s, left, Constant(int(n))) for s, n in ends))
        if sign := self.one_of(_SIGNS):
            return Operation(sign, left, self.sum())
        return left

    def sum(self) -> Formula:
        formula = self.product()
        while sign := self.one_of({"+": r"\+|plus\b", "−": r"-|minus\b"}):
            formula = Operation(sign, formula, self.product())
        return formula

    def product(self) -> Formula:
        formula = self.signed()
        while sign := self.one_of({"×": r"[*×]|x(?![a-z])|times\b", "÷": r"[/÷]"}):
            formula = Operation(sign, formula, self.signed())
        return formula

    def signed(self) -> Formula:
        is_negative = self.take(r"[-+]") == "-"
        if not self.name_ahead() and self.take(_DIE):
            formula: Formula = self.pool(Constant(1))
        else:
            formula = self.atom()
            if self.take(_DIE):
                formula = self.pool(formula)
        return Function("−", formula) if is_negative else formula

    def pool(self, count: Formula) -> Pool:
        if self.take("%"):
            pool = Pool(count, Constant(100))
        elif self.take("f"):
            pool = Pool(count, Constant(3), lowest=-1)
        else:
            pool = Pool(count, self.atom())
        while (modified := self.modifier(pool)) is not None:
            pool = modified
        return pool

    def modifier(self, pool: Pool) -> Pool | None:
        if not pool.explodes and self.take(r"!(?!=)"):
            return replace(pool, explodes=True)
        if pool.rerolls is None and (face := self.face(f"ro?{_LOW_FACES}")):
            return replace(pool, rerolls=face)
        if not pool.select and pool.count == Constant(1):
            edge = self.one_of({"kh": r"adv(?:antage)?\b", "kl": r"dis(?:advantage)?\b"})
            if edge:
                return replace(pool, count=Constant(2), select=edge)
        if not pool.select and (select := self.one_of(_SELECTIONS)):
            is_given = re.match(r"[\d(]", self.rest) or self.name_ahead()
            return replace(pool, select=select, selected=self.atom() if is_given else Constant(1))
        if not pool.test and (test := self.one_of(_SIGNS)):
            return replace(pool, test=test, target=self.atom())
        if pool.test and pool.cancels is None and (face := self.face(f"f{_LOW_FACES}")):
            return replace(pool, cancels=face)
        if pool.test and pool.doubles is None and (face := self.face(r"double ?[1-9]\d{0,3}s?")):
            return replace(pool, doubles=face)
        return None

    def face(self, pattern: str) -> int:
        """The number in a modifier such as "ro<2", or 0 if none comes next."""
        return int(re.sub(r"\D", "", self.take(pattern)) or 0)

    def atom(self) -> Formula:
        if function := self.take(r"(?:max|min|floor|ceil|round|abs) ?\("):
            return self.call(function.rstrip(" ("))
        if found := self.name_ahead():
            name, self.at = found
            return name
        if digits := self.take(_NUMBER):
            number = Fraction(digits)
            if number > MAX_NUMBER or number.denominator > MAX_NUMBER:
                raise Refused(f"A number is at most {MAX_NUMBER:,}, with at most six decimals.")
            return Constant(number.numerator if number.denominator == 1 else number)
        if not self.take(r"\("):
            self.fail("dice, a number or a name")
        with self.deeper():
            return self.closed(self.condition())

    def call(self, function: str) -> Formula:
        with self.deeper():
            given = [self.sum()]
            while function in ("max", "min") and self.take("[,;]"):
                given.append(self.sum())
        if function in ("max", "min"):
            return self.closed(reduce(lambda left, right: Operation(function, left, right), given))
        return self.closed(Function(function, given[0]))

    def closed(self, formula: Formula) -> Formula:
        if not self.take(r"\)"):
            self.fail("a closing bracket")
        return formula

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refused(f"A formula is nested at most {MAX_DEPTH} deep.")
        yield
        self.depth -= 1

    @property
    def rest(self) -> str:
        return self.text[self.at :].lstrip()

    def name_ahead(self) -> tuple[Name, int] | None:
        return self.names.match(self.text, len(self.text) - len(self.rest))

    def take(self, pattern: str) -> str:
        rest = self.rest
        if not (found := re.match(pattern, rest, re.ASCII)):
            return ""
        self.at = len(self.text) - len(rest) + found.end()
        return found[0]

    def one_of(self, patterns: dict[str, str]) -> str:
        return next((meaning for meaning, pattern in patterns.items() if self.take(pattern)), "")

    def fail(self, wanted: str) -> NoReturn:
        if not self.text:
            raise Refused("Type dice or a number, such as 2d6 + 1.")
        if not self.rest:
            raise Refused(f"“{self.text}” stops short: it needs {wanted} at the end.")
        word = re.match(r"[^\W\d][\w' ]*?(?= (?:and|or|is)\b| ?[^\w' ]|$)", self.rest)
        if word and not self.name_ahead():
            nearest = self.names.nearest(word[0])
            hint = f" Did you mean “{nearest}”?" if nearest else ""
            raise Refused(f"“{word[0][:40]}” is not a name that can be used here.{hint}")
        raise Refused(f"“{self.rest[:20]}” cannot be read: {wanted} should come there.")

"""A formula said back in words, because dialects clash: "4d6k3" is not the same roll everywhere."""

from rules.core.formulas.nodes import (
    Constant,
    Formula,
    Function,
    Junction,
    Name,
    Number,
    Operation,
    Pool,
)
from rules.core.formulas.parsing import is_condition
from rules.core.quantities import exact

_OPERATIONS = {
    "+": "{} plus {}",
    "−": "{} minus {}",
    "×": "{} times {}",
    "÷": "{} divided by {}",
    "max": "the higher of {} and {}",
    "min": "the lower of {} and {}",
    "=": "{} is {}",
    "≠": "{} is not {}",
    "<": "{} is less than {}",
    "≤": "{} is at most {}",
    ">": "{} is more than {}",
    "≥": "{} is at least {}",
}
_FUNCTIONS = {
    "−": "minus {}",
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "round": "{} rounded",
    "abs": "{} without its sign",
    "even": "{} is even",
    "odd": "{} is odd",
}
_SELECTIONS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_TESTS = {
    "=": "{}",
    "≠": "face but {}",
    "<": "face below {}",
    "≤": "{} or less",
    ">": "face above {}",
    "≥": "{} or more",
}
_SIDES = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty", 100: "hundred"}
_BINDING = {"+": 1, "−": 1, "×": 2, "÷": 2}


def figure(number: Number) -> str:
    """A number as players read it: 7, −2, 3.5."""
    return str(number) if type(number) is int and number >= 0 else exact(number).replace("-", "−")


def needs_brackets(part: Formula, whole: Operation, *, is_right: bool) -> bool:
    if not isinstance(part, Operation) or part.sign not in _BINDING or whole.sign not in _BINDING:
        return False
    return _BINDING[part.sign] < _BINDING[whole.sign] + is_right


def say(formula: Formula) -> str:
    """A formula's reading, with no capital letter or full stop."""
    return f"1 if {say_condition(formula)}" if is_condition(formula) else _say(formula)


def say_condition(condition: Formula) -> str:
    """What must be so for a condition to hold."""
    return _say(condition) if is_condition(condition) else f"{_say(condition)} is not 0"


def _say(formula: Formula) -> str:
    match formula:
        case Constant():
            return figure(formula.number)
        case Name():
            return formula.words
        case Pool():
            return _pool(formula)
        case Junction():
            return f" {formula.word} ".join(
                f"({_say(each)})" if isinstance(each, Junction) else say_condition(each)
                for each in formula.conditions
            )
        case Function(name="not"):
            return _denial(formula.of)
        case Function():
            return _FUNCTIONS[formula.name].format(_enclosed(formula.of))
    assert isinstance(formula, Operation)
    left, right = (
        f"({say(part)})"
        if needs_brackets(part, formula, is_right=is_right) or _is_wordy(part)
        else say(part)
        for part, is_right in ((formula.left, False), (formula.right, True))
    )
    return _OPERATIONS[formula.sign].format(left, right)


def _denial(condition: Formula) -> str:
    if isinstance(condition, Name):
        return condition.denial or f"{condition.words} is 0"
    return f"it is not so that ({say_condition(condition)})"


def _is_wordy(part: Formula) -> bool:
    return is_condition(part) or (isinstance(part, Operation) and part.sign in ("max", "min"))


def _enclosed(part: Formula) -> str:
    return f"({say(part)})" if isinstance(part, Operation) or is_condition(part) else say(part)


def _pool(pool: Pool) -> str:
    notes = []
    if pool.rerolls is not None:
        notes.append(f"throwing {pool.rerolls} or less again, once")
    if pool.explodes:
        notes.append("throwing another for each top face")
    if pool.select:
        how_many = "" if pool.selected == Constant(1) else f" {_enclosed(pool.selected)}"
        notes.append(_SELECTIONS[pool.select] + how_many)
    if pool.test:
        notes.append(f"counting 1 for each {_TESTS[pool.test].format(_enclosed(pool.target))}")
    if pool.doubles:
        notes.append(f"twice if it is {pool.doubles} or more")
    if pool.cancels:
        faces = "1" if pool.cancels == 1 else f"{pool.cancels} or less"
        notes.append(f"taking 1 away for each {faces}")
    return f"{_dice(pool)} ({', '.join(notes)})" if notes else _dice(pool)


def _dice(pool: Pool) -> str:
    is_one = pool.count == Constant(1)
    dice = "die" if is_one else "dice"
    if not isinstance(pool.sides, Constant):
        dice = f"{dice} with as many sides as {_enclosed(pool.sides)}"
    elif pool.lowest != 1:
        dice = f"{dice} from {figure(pool.lowest)} to {figure(pool.lowest + pool.sides.number - 1)}"
    else:
        dice = f"{_SIDES.get(int(pool.sides.number), pool.sides.number)}-sided {dice}"
    if isinstance(pool.count, Constant):
        return f"{'one' if is_one else pool.count.number} {dice}"
    return f"as many {dice} as {_enclosed(pool.count)}"

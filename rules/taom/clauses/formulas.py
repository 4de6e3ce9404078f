"""Amounts: sums of products of numbers and measures, such as `2 * X + strength / 4`."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from rules.core.codec import as_key
from rules.core.quantities import read_exact
from rules.core.refusals import Refused
from rules.core.spelling import suggest
from rules.taom.definitions import Clause
from rules.taom.numbers import Quantity, bounded, divide, tidy
from rules.taom.vocabulary import Measure

MAX_LENGTH = 100

_Factor = tuple[bool, Measure | Quantity]  # whether it divides, and by what
Formula = tuple[tuple[int, tuple[_Factor, ...]], ...]  # terms, each with its sign

_SIGNS = str.maketrans("×÷−–", "*/--", "%")


@lru_cache(maxsize=2048)
def read_formula(written: str) -> Formula:
    text = written.translate(_SIGNS).strip()
    if not text or len(text) > MAX_LENGTH:
        raise Refused(f"An amount has 1 to {MAX_LENGTH} characters, as in 3, X or strength / 2.")
    _, *pieces = re.split(r"([+-])", text if text[0] in "+-" else f"+{text}")
    return tuple(
        (1 if sign == "+" else -1, _read_term(term))
        for sign, term in zip(pieces[::2], pieces[1::2], strict=True)
    )


def evaluate(written: str, measure: Callable[[Measure], Quantity]) -> Quantity:
    """Dividing by a measure that is 0 gives 0."""
    total: Quantity = 0
    for sign, factors in read_formula(written):
        product: Quantity = sign
        for divides, factor in factors:
            value = measure(factor) if isinstance(factor, str) else factor
            product = divide(product, value) if divides and value else product * value
        total += product
    return bounded(total)


def measures(written: str) -> set[Measure]:
    """Those that an amount names. An effect that takes no amount names none."""
    terms = read_formula(written) if written else ()
    return {each for _, factors in terms for _, each in factors if isinstance(each, Measure)}


def measures_in(clause: Clause) -> Iterator[tuple[str, set[Measure]]]:
    """Each field of a clause that can name measures, by its path, and those that it names."""
    for row, condition in enumerate(clause.conditions):
        if condition.that in set(Measure):
            yield f"if.{row}.that", {Measure(condition.that)}
            yield f"if.{row}.value", measures(condition.value)
    for row, effect in enumerate(clause.effects):
        yield f"then.{row}.amount", measures(effect.amount)
        yield f"then.{row}.rounds", measures(effect.rounds)


def _read_term(term: str) -> tuple[_Factor, ...]:
    _, *pieces = re.split(r"([*/])", f"*{term}")
    factors = tuple(
        (sign == "/", _read_factor(factor.strip()))
        for sign, factor in zip(pieces[::2], pieces[1::2], strict=True)
    )
    if (True, 0) in factors:
        raise Refused("An amount cannot be divided by 0.")
    return factors


def _read_factor(word: str) -> Measure | Quantity:
    try:
        return Measure(as_key(word)) if word[:1].isalpha() else tidy(read_exact(word))
    except ValueError:
        problem = f"“{word}” is neither a number nor a measure." if word else "A number is missing."
        hint = suggest(word, (each.value for each in Measure))
        raise Refused(f"{problem}{hint} Join numbers and measures with +, -, * and /.") from None

"""T1: exact numbers. Whole ones stay ints, which are many times quicker than fractions."""

from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING

from msgspec.structs import force_setattr

if TYPE_CHECKING:
    Quantity = Fraction | int
else:
    Quantity = Rational  # the codec takes no union with a custom type

FULL_WARD = 25
FULL_MANA = 100
DUELING_WARD = 5  # T32
MIN_POOL, MAX_POOL = Fraction(1, 100), 1_000
MAX_QUANTITY = 1_000_000
_MAX_DENOMINATOR = 10**120

# T26 and T29: the mana at or below which a fighter is...
WEARY, UNSTEADY, REELING, FAINT = 60, 40, 30, 25


def tidy(quantity: Quantity) -> Quantity:
    return quantity.numerator if quantity.denominator == 1 else quantity


def divide(quantity: Quantity, by: Quantity) -> Quantity:
    return quantity if by == 1 else tidy(Fraction(quantity, by))


def bounded(quantity: Quantity) -> Quantity:
    """The quantity, kept to a workable size: a clause could square a number every round."""
    if quantity.denominator > _MAX_DENOMINATOR:
        quantity = Fraction(quantity).limit_denominator(MAX_QUANTITY)
    return tidy(max(-MAX_QUANTITY, min(MAX_QUANTITY, quantity)))


def tidy_fields(value: object, *names: str) -> None:
    """Turn these fields into ints where they are whole, so that they dump as they will load."""
    for name in names:
        if type(quantity := getattr(value, name)) is not int:
            force_setattr(value, name, tidy(quantity))  # type: ignore[arg-type]

"""Exact quantities as text: a decimal if it terminates, and otherwise a fraction."""

import re
from fractions import Fraction

# No exponents: "1e999999999" would take minutes to read.
_QUANTITY = re.compile(r"[-+]?(\d{1,400}(\.\d{0,400})?|\.\d{1,400}|\d{1,400}/0*[1-9]\d{0,400})")


def exact(quantity: Fraction | int) -> str:
    """Write 69/2 as "34.5" and 25/3 as "25/3"."""
    if quantity.denominator == 1:
        return str(quantity.numerator)
    numerator, denominator = quantity.as_integer_ratio()
    places = denominator.bit_length()
    scaled, remainder = divmod(abs(numerator) * 10**places, denominator)
    if remainder:
        return f"{numerator}/{denominator}"
    whole, decimals = divmod(scaled, 10**places)
    return f"{'-' if numerator < 0 else ''}{whole}.{decimals:0{places}}".rstrip("0")


def read_exact(written: object) -> Fraction:
    """Read 1.25, "1.25", ".8" or "25/3". Raises ValueError for anything else."""
    text = str(written).strip()
    if not _QUANTITY.fullmatch(text):
        raise ValueError("Expected a number such as 8, 1.25 or 25/3")
    return Fraction(text)

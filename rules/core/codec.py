"""Frozen values to JSON and back, with exact numbers kept exact."""

import re
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeVar

import msgspec

from rules.core.quantities import exact, read_exact
from rules.core.refusals import Refused

Json = dict[str, Any]
T = TypeVar("T")


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value that survives JSON. Subclasses say `frozen=True` again, for mypy."""


def dump(value: object) -> Any:
    """The value as plain dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=_encode))


def load(data: object, kind: type[T], *, what: str = "This") -> T:
    """The reverse of `dump`. Data of another shape is refused, naming the place."""
    try:
        return msgspec.convert(data, kind, strict=False, dec_hook=_decode)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        field = re.sub(r"\[(\d+)]", r".\1", place.rstrip("`")).lstrip(".")
        where = f" at “{field}”" if field else ""
        raise Refused(f"{what} cannot be read{where}: {problem}.", field=field) from None


def as_key(written: str) -> str:
    """A name as JSON spells it: "Trash Talk" and "trash-talk" are both "trash_talk"."""
    return "_".join(written.lower().replace("-", " ").split())


def tidied(data: Any) -> Any:
    """A JSON object with its keys in standard spelling, and without its blank values."""
    if not isinstance(data, dict):
        return data
    tidy = {}
    for written, value in data.items():
        if (key := as_key(written)) in tidy:
            raise Refused(f"“{written[:40]}” is given twice.", field=key)
        tidy[key] = value.strip() if isinstance(value, str) else value
    return {key: value for key, value in tidy.items() if value not in (None, "")}


def _encode(value: object) -> str:
    if isinstance(value, Fraction):
        return exact(value)
    raise NotImplementedError(type(value))


def _decode(kind: type, value: object) -> Fraction | int:
    """A field that is declared `Rational` gets an int wherever the number is whole."""
    if kind is Fraction:
        return read_exact(value)
    if kind is Rational:
        number = read_exact(value)
        return number.numerator if number.denominator == 1 else number
    raise NotImplementedError(kind)

"""Forms as data. A system describes them; the site and the API both build on the description.

A field's name is a dotted path into the JSON that the form makes: `react.do`, `actions.0.power`.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any

from rules.core.codec import Json, Value


class Kind(StrEnum):
    TEXT = "text"
    PARAGRAPH = "paragraph"
    LINES = "lines"  # a list of strings, one to a line
    INTEGER = "integer"
    QUANTITY = "quantity"  # an exact number, kept as text: "1.25"
    FLAG = "flag"
    ONE = "one"  # one of `choices`, each shown with its explanation
    MENU = "menu"  # one of `choices`, in a drop-down
    MANY = "many"  # a list of `choices`
    CELL = "cell"  # one of `choices`, picked on `grid`
    CELLS = "cells"  # a list of `choices`, picked on `grid`


class Choice(Value, frozen=True):
    value: str
    label: str
    help: str = ""
    rule: str = ""


class Cell(Value, frozen=True):
    """A square of a picker. It can be picked if `value` is among the field's choices."""

    label: str
    value: str = ""
    mark: str = ""


class When(Value, frozen=True):
    """A condition for showing a field: the earlier `field` is in use and has one of `values`.

    With no `values`, any value will do.
    """

    field: str
    values: tuple[str, ...] = ()

    def holds(self, values: Mapping[str, Any]) -> bool:
        value = values.get(self.field)
        if not self.values:
            return not is_blank(value)
        return any(each in self.values for each in (value if isinstance(value, list) else [value]))


class Field(Value, frozen=True):
    name: str
    label: str
    kind: Kind = Kind.TEXT
    help: str = ""
    choices: tuple[Choice, ...] = ()  # for TEXT, suggestions
    initial: Any = None
    required: bool = False  # only while the field is in use
    placeholder: str = ""
    minimum: int | None = None
    maximum: int | None = None
    grid: tuple[tuple[Cell, ...], ...] = ()
    when: When | None = None
    narrow: bool = False  # may share a row with its neighbours


class Section(Value, frozen=True):
    title: str
    fields: tuple[Field, ...]
    help: str = ""
    folded: bool = False  # closed until it is opened or holds something
    when: When | None = None


class Form(Value, frozen=True):
    sections: tuple[Section, ...]

    @property
    def fields(self) -> Iterator[Field]:
        return (field for section in self.sections for field in section.fields)

    def in_use(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The values of the fields whose conditions hold."""
        used: dict[str, Any] = {}
        for section in self.sections:
            for field in section.fields:
                if all(when.holds(used) for when in (section.when, field.when) if when):
                    used[field.name] = values.get(field.name)
        return used

    def nest(self, values: Mapping[str, Any]) -> Json:
        """The form's values as nested JSON: {"a.b": 1} becomes {"a": {"b": 1}}.

        Blank values are left out, unless they clear an initial value.
        """
        cleared = {f.name for f in self.fields if f.kind in _CLEARABLE and f.initial}
        tree: Json = {}
        for name, value in self.in_use(values).items():
            if not is_blank(value) or (name in cleared and value is not None):
                *branches, leaf = name.split(".")
                node = tree
                for branch in branches:
                    node = node.setdefault(branch, {})
                node[leaf] = value
        return {key: _with_lists(branch) for key, branch in tree.items()}

    def flatten(self, data: Json) -> dict[str, Any]:
        """The reverse of `nest`: the value that the JSON gives each field, where it gives one."""
        found = ((field.name, _follow(data, field.name)) for field in self.fields)
        return {name: value for name, value in found if value is not None}


_CLEARABLE = (Kind.FLAG, Kind.MANY)


def is_blank(value: object) -> bool:
    return value is None or value is False or value in ("", [], ())


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if all(key.isdigit() for key in node):
        return [_with_lists(node[key]) for key in sorted(node, key=int)]
    return {key: _with_lists(branch) for key, branch in node.items()}


def _follow(node: Any, path: str) -> Any:
    for key in path.split("."):
        if isinstance(node, dict):
            node = node.get(key)
        elif isinstance(node, list) and key.isdigit() and int(key) < len(node):
            node = node[int(key)]
        else:
            return None
    return node

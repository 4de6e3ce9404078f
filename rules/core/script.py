"""The duel script: one JSON file that holds a whole duel."""

import json
import math
from typing import Any

import msgspec

from rules.core.codec import Json, Value, dump, load
from rules.core.refusals import Refused
from rules.core.rulings import Ruling
from rules.core.setup import Entrant, Setup

FORMAT = 1
MAX_SCRIPT_BYTES = 5_000_000
MAX_STEPS = 2_000
MAX_NESTING = 20


class ScriptStep(Value, frozen=True):
    """One step of a duel script: the seats' orders, any faces for dice, and any rulings.

    A step with no `orders` key holds rulings alone. A `seed` holds from its step on.
    """

    orders: dict[str, dict[str, Any]] | None = None
    rolls: dict[str, dict[str, tuple[int, ...]]] = {}
    rulings: tuple[Ruling, ...] = ()
    seed: str | None = None

    @property
    def parts(self) -> list["Ruling | ScriptStep"]:
        """What it adds to the log, in order. The step itself stands for its orders."""
        return [
            *(ruling for ruling in self.rulings if ruling.before),
            *([] if self.orders is None else [self]),
            *(ruling for ruling in self.rulings if not ruling.before),
        ]


class Script(Value, frozen=True):
    system: str
    seats: tuple[Entrant, ...]
    steps: tuple[ScriptStep, ...] = ()
    options: dict[str, Any] = {}
    definitions: tuple[dict[str, Any], ...] = ()
    deck: tuple[str, ...] = ()
    seed: str | int = ""
    title: str = ""
    format: int = FORMAT
    proof: dict[str, Any] = {}
    about: Any = None
    expect: Any = None
    rules_version: int | None = None  # of a running duel that began under an earlier one

    @property
    def setup(self) -> Setup:
        return Setup(self.seats, self.options, self.definitions, self.deck)


def read_script(data: object, *, max_steps: int | None = MAX_STEPS) -> Script:
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Refused(f"This script has format {data['format']}, from a newer Duel Arcane.")
    script = load(_without_nulls(data), Script, what="The duel script")
    if max_steps is not None and len(script.steps) > max_steps:
        raise Refused(f"A duel script holds {max_steps:,} steps at most.")
    return script


def write_script(script: Script) -> Json:
    return {"format": FORMAT, **dump(script)}


def read_json(content: bytes | str, *, most_bytes: int = MAX_SCRIPT_BYTES) -> Any:
    """A user's JSON file or paste, within the limits of size and nesting."""
    if len(content) > most_bytes:
        raise Refused(f"The file is too large: the limit is {most_bytes // 1000:,} kB.")
    if not content.strip():
        raise Refused("The file is empty.")
    too_deep = Refused(f"The file is nested more than {MAX_NESTING} levels deep.")
    try:
        data = json.loads(content, parse_float=_finite, parse_constant=_finite)
        encoded = msgspec.json.encode(data)  # refuses half a surrogate pair, which nothing stores
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refused(f"This is not valid JSON: {error.msg} ({place}).") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refused("This is not a JSON text file. Save it as UTF-8 and try again.") from None
    if _depth(data) > MAX_NESTING:
        raise too_deep
    if rb"\u0000" in encoded.replace(rb"\\", b""):
        raise Refused("The text holds a null character (\\u0000). Take it out and try again.")
    return data


def _without_nulls(node: Any) -> Any:
    """The script without the keys that are null, in itself, its seats and its steps."""
    if isinstance(node, list | tuple):
        return list(map(_without_nulls, node))
    if not isinstance(node, dict):
        return node
    return {
        key: _without_nulls(value) if key in ("seats", "steps") else value
        for key, value in node.items()
        if value is not None
    }


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise Refused(f"“{written[:20]}” is not a number that JSON can hold.")
    return number


def _depth(data: object) -> int:
    depth, level = 0, [data]
    while level := [node for node in level if isinstance(node, dict | list)]:
        depth += 1
        level = [c for node in level for c in (node.values() if isinstance(node, dict) else node)]
    return depth

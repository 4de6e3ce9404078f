"""The state of a duel as a viewer is shown it, in words that need no knowledge of the game."""

from fractions import Fraction
from typing import Any

from rules.core.codec import Value


class Fact(Value, frozen=True):
    label: str
    value: str
    rule: str = ""


class Gauge(Value, frozen=True):
    """A number with a maximum, drawn as a bar. A seat's first gauge decides the duel."""

    label: str
    value: Fraction
    maximum: Fraction


class Panel(Value, frozen=True):
    """One seat's part of the board: its gauges, facts and statuses as they stand."""

    seat: str
    gauges: tuple[Gauge, ...]
    facts: tuple[Fact, ...] = ()
    statuses: tuple[str, ...] = ()
    team: str = ""
    out: str = ""  # why they no longer fight: "Fainted"


class Board(Value, frozen=True):
    """What a duel shows of its state: a panel for each seat, and whatever else is in play.

    `in_play` says it in sentences. `drawing` is the same as data, for a game's own template.
    """

    panels: tuple[Panel, ...]
    in_play: tuple[str, ...] = ()
    drawing: dict[str, Any] = {}

"""A measured figure beside its target."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

HEADER = "| What | Measured | Target | |\n|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.is_met]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def at_most(what: str, value: float, limit: float, unit: str, note: str = "") -> Figure:
    digits = 2 if value < 10 and isinstance(value, float) else 0
    return Figure(what, f"{value:.{digits}f} {unit}{note}", f"{limit:g} {unit}", value <= limit)


def at_least(what: str, value: float, limit: float, unit: str, note: str = "") -> Figure:
    return replace(at_most(what, value, limit, unit, note), is_met=value >= limit)


def p95_in_ms(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=20, method="inclusive")[-1] * 1000

"""Gauges and rubrics as people type them, one to a line: "Health 80/100", "Story 10 x2"."""

import re
from collections.abc import Iterator, Sequence

from rules.core.ballots import Criterion
from rules.core.codec import Value
from rules.core.refusals import Refused
from rules.core.spelling import key, plain

MAX_GAUGES = 6
MAX_GAUGE = 100_000
MAX_CRITERIA = 12
MAX_SCORE = 100
MAX_WEIGHT = 100
MAX_LINE_LENGTH = 80

Lines = str | tuple[str, ...]

_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")
_NAME = r"(?P<name>[^\W\d_][^\d:=/(]*?)[ :=,(–—-]*"
_GAUGE = re.compile(_NAME + r"(?P<value>\d+) ?(?:(?:/|of|out of) ?(?P<most>\d+))?[%)]?", re.I)
_CRITERION = re.compile(
    _NAME + r"(?:(?:/|out of|0 ?[-–])? ?(?P<out_of>\d+)(?: points| pts)?)?[ ,()]*"
    r"(?:(?:(?<![^\W\d_])x|[×*]|weight) ?(?P<weight>\d+))?\)?",
    re.I,
)


class KeptGauge(Value, frozen=True):
    """A number that its duelist keeps by hand."""

    name: str
    value: int
    most: int

    def __str__(self) -> str:
        return f"{self.name} {self.value}" + (f"/{self.most}" if self.value != self.most else "")


def read_gauges(written: Lines) -> tuple[KeptGauge, ...]:
    gauges = []
    for line, found in _matches(written, _GAUGE, "gauges", "“Health 100” or “Rage 0/10”"):
        value, most = int(found["value"]), int(found["most"] or found["value"])
        if not (value <= most and 0 < most <= MAX_GAUGE):
            problem = f"“{line}” needs a start and a top of 1 to {MAX_GAUGE:,}, as in “Rage 0/10”."
            raise Refused(problem, field="gauges")
        gauges.append(KeptGauge(found["name"], value, most))
    _check_names([each.name for each in gauges], MAX_GAUGES, "gauges")
    return tuple(gauges)


def read_rubric(written: Lines) -> tuple[Criterion, ...]:
    rubric = []
    for line, found in _matches(written, _CRITERION, "rubric", "“Story 10” or “Tactics 5 x2”"):
        out_of, weight = int(found["out_of"] or 10), int(found["weight"] or 1)
        if not (0 < out_of <= MAX_SCORE and 0 < weight <= MAX_WEIGHT):
            problem = f"“{line}” needs a top score of 1 to {MAX_SCORE}"
            raise Refused(f"{problem}, and a weight of 1 to {MAX_WEIGHT}.", field="rubric")
        rubric.append(Criterion(found["name"], out_of, weight))
    _check_names([each.name for each in rubric], MAX_CRITERIA, "rubric")
    return tuple(rubric)


def write_criterion(criterion: Criterion) -> str:
    weight = f" x{criterion.weight}" if criterion.weight > 1 else ""
    return f"{criterion.name} {criterion.out_of}{weight}"


def items(written: Lines, separators: str = ";") -> list[str]:
    """The lines, without bullets, empty rows or a title such as "Rubric:"."""
    text = written if isinstance(written, str) else "\n".join(written)
    lines = (_BULLET.sub("", plain(each)) for each in re.split(f"[\r\n{separators}]", text))
    return [line for line in lines if line and not line.endswith(":")]


def _matches(
    written: Lines, pattern: re.Pattern[str], field: str, example: str
) -> Iterator[tuple[str, re.Match[str]]]:
    for row in items(written):
        # A comma after a number starts the next item, as in "Health 100, Mana 20".
        for line in re.split(r"(?<=[\d%)]), ?(?!x ?\d|weight)(?=[^\W\d_])", row, flags=re.I):
            if len(line) > MAX_LINE_LENGTH or not (found := pattern.fullmatch(line)):
                problem = f"“{line[:MAX_LINE_LENGTH]}” cannot be read."
                raise Refused(f"{problem} Write one to a line, such as {example}.", field=field)
            yield line, found


def _check_names(names: Sequence[str], most: int, field: str) -> None:
    if len(names) > most:
        raise Refused(f"That is {len(names)} lines, and the limit is {most}.", field=field)
    keys = [key(name) for name in names]
    if twice := next((name for name in names if keys.count(key(name)) > 1), None):
        raise Refused(f"“{twice}” is given twice.", field=field)

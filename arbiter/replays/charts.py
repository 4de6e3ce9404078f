"""A line chart for each gauge, with a line for each seat, laid out for `replays/chart.html`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from arbiter.pacing import give_way
from arbiter.replays.selectors import Moment
from rules.core.boards import Gauge

LEFT, RIGHT, TOP, BOTTOM = 34, 310, 10, 110  # the plot, in the template's viewBox
LOOKS = 6  # the stylesheet has this many pairs of a colour and a dash

Readings = dict[int, Gauge]  # by step


@dataclass(frozen=True, slots=True)
class Line:
    seat: str
    look: int
    points: str
    now: Fraction | None  # none before a latecomer arrives
    now_y: int | None


@dataclass(frozen=True, slots=True)
class Chart:
    label: str
    top: int
    now_x: int
    lines: list[Line]


@dataclass(frozen=True, slots=True)
class Column:
    """The strip of a chart that leads to one step."""

    moment: Moment
    left: int
    width: int


def charts_of(course: Sequence[Moment], *, now: int) -> list[Chart]:
    readings: dict[str, dict[str, Readings]] = defaultdict(lambda: defaultdict(dict))
    looks: dict[str, int] = {}
    for moment in course:
        give_way()
        for panel in moment.panels:
            looks.setdefault(panel.seat, len(looks) % LOOKS)
            for gauge in panel.gauges:
                readings[gauge.label][panel.seat][moment.number] = gauge
    last = course[-1].number
    return [_chart(label, seats, looks, now, last) for label, seats in readings.items()]


def columns_of(course: Sequence[Moment]) -> list[Column]:
    last = course[-1].number
    width = ceil((RIGHT - LEFT) / max(last, 1))
    return [Column(moment, _x(moment.number, last) - width // 2, width) for moment in course]


def _chart(
    label: str, seats: dict[str, Readings], looks: dict[str, int], now: int, last: int
) -> Chart:
    give_way()
    gauges = [gauge for readings in seats.values() for gauge in readings.values()]
    top = max(1, *(ceil(max(gauge.value, gauge.maximum)) for gauge in gauges))

    def y(gauge: Gauge) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * max(float(gauge.value), 0) / top)

    lines = [
        Line(
            seat,
            looks[seat],
            points=" ".join(f"{_x(number, last)},{y(gauge)}" for number, gauge in readings.items()),
            now=readings[now].value if now in readings else None,
            now_y=y(readings[now]) if now in readings else None,
        )
        for seat, readings in seats.items()
    ]
    return Chart(label, top, _x(now, last), lines)


def _x(number: int, last: int) -> int:
    return round(LEFT + (RIGHT - LEFT) * number / max(last, 1))

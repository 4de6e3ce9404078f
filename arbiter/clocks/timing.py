"""When a deadline falls. Pure arithmetic on aware times."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

Span = tuple[datetime, datetime]


def after_working_time(start: datetime, length: timedelta, holidays: Iterable[Span]) -> datetime:
    """The moment when `length` has passed outside holidays, which may overlap."""
    for begins, ends in sorted(holidays):
        if begins >= start + length:
            break
        if ends > start:
            length -= max(begins - start, timedelta())
            start = ends
    return start + length


def next_time_of_day(
    earliest: datetime, at: time, zone: str, holidays: Iterable[Span] = ()
) -> datetime:
    """The first moment from `earliest` on, outside holidays, when a zone's clocks read `at`.

    Counted on the zone's own calendar, so 20:00 stays 20:00 when its clocks change.
    """
    place, spans = ZoneInfo(zone), list(holidays)
    day = earliest.astimezone(place).date()
    while True:
        moment = datetime.combine(day, at, place).astimezone(UTC)
        if moment >= earliest and not any(begins < moment <= ends for begins, ends in spans):
            return moment
        day += timedelta(days=1)


def days_later(moment: datetime, days: int, zone: str) -> datetime:
    """The moment some days later at which the zone's clocks read the same time."""
    return (moment.astimezone(ZoneInfo(zone)) + timedelta(days=days)).astimezone(UTC)


def working_time(start: datetime, end: datetime, holidays: Iterable[Span]) -> timedelta:
    """How much of a stretch lies outside holidays."""
    total = timedelta()
    for begins, ends in sorted(holidays):
        total += max(min(begins, end) - start, timedelta())
        start = max(start, ends)
    return total + max(end - start, timedelta())

"""A duel's clock, and how much time each seat has left."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from arbiter.clocks.models import Clock, Heartbeat, Holiday, Timekeeping
from arbiter.clocks.timing import Span, after_working_time, working_time
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.snapshots import Snapshot

MIN_OUTAGE = timedelta(minutes=1)


@dataclass(frozen=True)
class SeatTime:
    """How much time one seat has left: in its bank, and for this step."""

    seat: Seat
    record: Timekeeping
    bank_left: timedelta
    runs_out_at: datetime | None  # None unless the duel waits for this seat


def clock_of(duel: Duel) -> Clock | None:
    """The duel's clock, if it has one. It is loaded once, and stays with this `Duel` object."""
    return getattr(duel, "clock", None)


def holidays_of(duel: Duel, since: datetime | None = None) -> list[Span]:
    coming = Holiday.objects.filter(chronicle=duel.chronicle_id, ends__gt=since or timezone.now())
    return list(coming.values_list("begins", "ends"))


def seat_times(clock: Clock) -> list[SeatTime]:
    duel, deadline = clock.duel, clock.deadline
    records = {each.seat_id: each for each in Timekeeping.objects.filter(seat__duel=duel)}
    awaited, holidays = Snapshot(duel).awaited, holidays_of(duel, deadline)
    found = []
    for seat in duel.seats.all():
        record = records.get(seat.pk) or Timekeeping(seat=seat)
        bank = record.bank_left(clock)
        if deadline and seat in awaited:
            left = max(bank - time_past_grace(clock, holidays), timedelta())
            runs_out_at = after_working_time(deadline, clock.grace + bank, holidays)
            found.append(SeatTime(seat, record, left, runs_out_at))
        else:
            found.append(SeatTime(seat, record, max(bank - record.drawn, timedelta()), None))
    return found


def time_past_grace(clock: Clock, holidays: Iterable[Span]) -> timedelta:
    """What a seat that has yet to seal has drawn on its bank in this step."""
    if clock.deadline is None or not clock.is_overdue:
        return timedelta()
    late = working_time(clock.deadline, clock.paused_at or _last_moment_up(), holidays)
    return max(late - clock.grace, timedelta())


def _last_moment_up() -> datetime:
    """When the site last worked: now, unless an outage has not been made up for yet."""
    now, last = timezone.now(), Heartbeat.objects.values_list("at", flat=True).first()
    return last if last and now - last > MIN_OUTAGE else now


def late_seats() -> QuerySet[Seat]:
    """The seats that have yet to seal, in duels whose running clock is past its deadline."""
    overdue = Clock.objects.filter(deadline__lte=timezone.now(), paused_at=None)
    asked = Seat.objects.filter(is_asked=True, duel__in=overdue.values("duel"))
    return asked.exclude(pk__in=Order.objects.sealed().values("seat"))


def absent_seats() -> QuerySet[Seat]:
    """The seats in running duels whose last order the clock had to seal."""
    last = Order.objects.filter(seat=OuterRef("pk"), withdrawn_at=None).order_by("-pk")
    missed = Seat.objects.filter(duel__status=Duel.Status.RUNNING, timekeeping__misses__gt=0)
    return missed.alias(source=Subquery(last.values("source")[:1])).filter(
        source__in=[Order.Source.DRAFT, Order.Source.DEFAULT]
    )

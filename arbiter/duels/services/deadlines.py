"""Setting, moving and stopping a duel's clock. Every move is logged with its cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from arbiter.clocks import timing
from arbiter.clocks.models import (
    TIMING_FIELDS,
    Clock,
    Holiday,
    LastCall,
    Offer,
    Timekeeping,
    Timing,
)
from arbiter.clocks.selectors import in_words, usual_pace
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.deadlines import (
    MIN_OUTAGE,
    clock_of,
    holidays_of,
    time_past_grace,
)
from arbiter.duels.selectors.snapshots import Snapshot
from arbiter.duels.services.locking import announce, locked, mark_changed
from rules.core.refusals import Refused

MAX_REMINDER = timedelta(hours=12)


def set_clock(*, duel: Duel, pace: Timing | None, by: object = None) -> None:
    """Give a duel its timing, or none. In a running duel the present step starts afresh."""
    with locked(duel.pk) as duel:
        duel.clock = clock = Clock.objects.update_or_create(duel=duel, defaults=_fields_of(pace))[0]
        if duel.is_asking and not duel.is_with_judges:
            cause = _("%(by)s changed the pace. %(pace)s")
            cause %= {"by": by or _("A storyteller"), "pace": in_words(clock)}
            _wind(clock, cause)
            _tell(duel, cause)


def restart_clock(duel: Duel) -> None:
    """In a locked duel that asks for new orders: drop any offers, and set the next deadline."""
    Offer.objects.filter(seat__in=[seat.pk for seat in duel.seats.all()]).delete()
    clock = clock_of(duel)
    if clock is None:
        clock = Clock.objects.create(duel=duel, **_fields_of(usual_pace(duel.chronicle_id)))
    if clock.is_timed:
        _wind(clock, _("Orders are due for: %(title)s.") % {"title": duel.asking_title})


def stop_clock(duel: Duel) -> None:
    """In a locked duel that asks for no orders: take away the deadline."""
    if clock := clock_of(duel):
        clock.deadline, clock.remind_at, clock.has_called_storyteller = None, None, False
        clock.save()


def draw_on_bank(duel: Duel, seat: Seat) -> None:
    """In a locked duel: charge a seat that seals late for the time past its grace."""
    clock = clock_of(duel)
    if not (clock and clock.bank_hours and clock.is_overdue):
        return
    if late := time_past_grace(clock, holidays_of(duel, clock.deadline)):
        Timekeeping.objects.update_or_create(seat=seat, defaults={"drawn": late})


def forgive_last_miss(duel: Duel) -> None:
    """In a locked duel, after an undo: take back the miss by which a seat had forfeited."""
    if (clock := clock_of(duel)) and clock.on_miss == Timing.OnMiss.FORFEIT:
        limit = clock.misses_to_forfeit
        back = Timekeeping.objects.filter(seat__in=Snapshot(duel).fighting, misses__gte=limit)
        back.update(misses=limit - 1)


def reset_seat_time(duel: Duel, seat: Seat) -> None:
    """In a locked duel: give a substitute a whole step's time, a full bank and a clean record."""
    Timekeeping.objects.filter(seat=seat).delete()
    seat.offers.all().delete()
    if not seat.is_empty:
        LastCall.objects.filter(seat=seat).delete()
    if (clock := clock_of(duel)) and clock.deadline and seat.is_asked:
        _wind(clock, _("%(seat)s's seat changed hands.") % {"seat": seat})


def extend(*, duel: Duel, by: timedelta, cause: str) -> None:
    """Move the deadline later.

    From the deadline, or from now if it has passed. Whole days keep a daily deadline's hour.
    """
    with _running(duel) as (clock, deadline):
        start = max(deadline, clock.paused_at or timezone.now())
        holidays = holidays_of(clock.duel, start)
        if clock.time_of_day and not by % timedelta(days=1):
            length = timing.days_later(start, by.days, clock.time_zone) - start
            _move(clock, clock.deadline_after(start, length, holidays), cause)
        else:
            _move(clock, timing.after_working_time(start, by, holidays), cause)
        _tell(clock.duel, cause)


def pause(*, duel: Duel, cause: str, by_storyteller: bool = False) -> None:
    with _running(duel) as (clock, _deadline):
        if clock.paused_at is None:
            clock.paused_at = timezone.now()
            _tell(clock.duel, cause)
        clock.is_paused_by_storyteller |= by_storyteller
        clock.save()
        clock.changes.create(cause=cause)
        LastCall.objects.filter(duel=duel).delete()


def resume(*, duel: Duel, cause: str, by_storyteller: bool = False) -> None:
    with _running(duel) as (clock, _deadline):
        if clock.paused_at is None:
            raise Refused(_("The clock is not paused."))
        if clock.is_paused_by_storyteller and not by_storyteller:
            raise Refused(_("A storyteller paused the clock, and only they can start it."))
        LastCall.objects.filter(duel=duel, seat=None).delete()  # it is answered
        stopped, clock.paused_at, clock.is_paused_by_storyteller = clock.paused_at, None, False
        deadline, at = _as_if_no_time_had_passed(clock, stopped), clock.time_of_day
        if at and deadline > timezone.now():
            deadline = timing.next_time_of_day(deadline, at, clock.time_zone, holidays_of(duel))
        _move(clock, deadline, cause)
        _tell(clock.duel, cause)


def make_up_for_outage(*, duel: Duel, since: datetime) -> None:
    with _running(duel) as (clock, _deadline):
        # A deadline that was set or moved later has lost only the time from then on.
        since = max([since, *clock.changes.values_list("at", flat=True)[:1]])
        if clock.paused_at is None and timezone.now() - since > MIN_OUTAGE:
            cause = _("The site was down for %(length)s.") % {"length": timesince(since)}
            _move(clock, _as_if_no_time_had_passed(clock, since), cause)
            _tell(clock.duel, cause)


def observe_holiday(*, holiday: Holiday) -> None:
    """Move the deadlines that a new holiday cuts into."""
    others = holiday.chronicle.holidays.exclude(pk=holiday.pk).values_list("begins", "ends")
    cut = Clock.objects.filter(duel__chronicle=holiday.chronicle, deadline__gt=holiday.begins)
    for duel_id in cut.order_by("duel_id").values_list("duel", flat=True):
        with locked(duel_id) as duel:
            clock = clock_of(duel)
            # A paused clock moves too: its time left is read from its deadline when it resumes.
            start = (clock and clock.paused_at) or timezone.now()
            if clock and clock.deadline and start < min(clock.deadline, holiday.ends):
                left = timing.working_time(start, clock.deadline, others)
                moved = clock.deadline_after(start, left, holidays_of(duel, start))
                cause = _("A holiday: %(name)s.") % {"name": holiday}
                _move(clock, moved, cause)
                _tell(duel, cause)


@contextmanager
def _running(duel: Duel) -> Iterator[tuple[Clock, datetime]]:
    with locked(duel.pk) as duel:
        clock = clock_of(duel)
        if clock is None or clock.deadline is None:
            raise Refused(_("This duel has no deadline just now."))
        yield clock, clock.deadline
        mark_changed(duel)


def _as_if_no_time_had_passed(clock: Clock, since: datetime) -> datetime:
    assert clock.deadline is not None
    now, holidays = timezone.now(), holidays_of(clock.duel, min(since, clock.deadline))
    if clock.deadline <= since:  # it was in its grace, or on someone's bank
        return now - timing.working_time(clock.deadline, since, holidays)
    left = timing.working_time(since, clock.deadline, holidays)
    return timing.after_working_time(now, left, holidays)


def _move(clock: Clock, deadline: datetime | None, cause: str) -> None:
    now = timezone.now()
    clock.deadline, clock.remind_at = deadline, None
    if deadline and deadline > now:
        clock.remind_at = deadline - min((deadline - now) / 4, MAX_REMINDER)
        clock.has_called_storyteller = False
    clock.save()
    clock.changes.create(cause=cause, deadline=deadline)


def _tell(duel: Duel, cause: str) -> None:
    mark_changed(duel)
    announce(duel, signals.clock_changed, why=cause)


def _fields_of(pace: Timing | None) -> dict[str, object]:
    return {name: getattr(pace or Clock(), name) for name in TIMING_FIELDS}


def _wind(clock: Clock, cause: str) -> None:
    """Give the seats that are asked their whole time."""
    now = timezone.now()
    Timekeeping.objects.filter(seat__duel=clock.duel).update(
        spent=F("spent") + F("drawn"), drawn=timedelta()
    )
    if not clock.is_timed:
        clock.paused_at, clock.is_paused_by_storyteller = None, False
    elif clock.paused_at:
        clock.paused_at = now
    deadline = (
        clock.deadline_after(now, clock.length, holidays_of(clock.duel)) if clock.is_timed else None
    )
    _move(clock, deadline, cause)

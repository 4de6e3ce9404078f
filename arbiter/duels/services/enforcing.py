"""What happens as time passes: reminders, missed deadlines, and making up for downtime."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.clocks.models import Clock, Heartbeat, LastCall, Timing
from arbiter.duels import signals
from arbiter.duels.models import Duel, Hearing, Order, Seat
from arbiter.duels.selectors.deadlines import MIN_OUTAGE, SeatTime, clock_of, seat_times
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.selectors.listings import ruling_storytellers
from arbiter.duels.services import deadlines
from arbiter.duels.services.ballots import close_hearing_if_due
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.unblocking import forfeit
from rules.core.refusals import Refused


def record_heartbeat() -> None:
    """Note that the site is up, and extend every deadline by any outage since the last call."""
    now = timezone.now()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last > MIN_OUTAGE:
        for duel in Duel.objects.filter(clock__deadline__isnull=False, clock__paused_at=None):
            with suppress(Refused):  # it ended meanwhile
                deadlines.make_up_for_outage(duel=duel, since=last)
        LastCall.objects.update(counts_from=F("counts_from") + (now - last))
        Hearing.objects.filter(is_overdue=False).update(closes_at=F("closes_at") + (now - last))
    # Only now, so that a crash halfway leaves the rest to the next call.
    Heartbeat.objects.update(at=now)


def has_recent_heartbeat() -> bool:
    """Whether the site was up lately. If not, no deadline may be enforced until it is extended."""
    return Heartbeat.objects.filter(at__gte=timezone.now() - MIN_OUTAGE).exists()


def duels_due() -> list[int]:
    now = timezone.now()
    due = Q(remind_at__lte=now) | Q(deadline__lte=now, has_called_storyteller=False)
    clocks = Clock.objects.filter(due, paused_at=None).values_list("duel", flat=True)
    hearings = Hearing.objects.filter(is_overdue=False, closes_at__lte=now)
    return list(dict.fromkeys([*clocks, *hearings.values_list("duel", flat=True)]))


def enforce(*, duel_id: int) -> None:
    """Send a reminder that is due, and act on a missed deadline. It is safe to call at any time."""
    now = timezone.now()
    with locked(duel_id) as duel:
        close_hearing_if_due(duel)
        clock = clock_of(duel)
        if not (clock and clock.deadline and duel.is_asking) or clock.paused_at or duel.complete_at:
            return
        awaited = [each for each in seat_times(clock) if each.runs_out_at and not each.seat.bot]
        if clock.remind_at and clock.remind_at <= now:
            _remind(clock, [each.seat for each in awaited], now)
        if late := [each for each in awaited if each.runs_out_at and each.runs_out_at <= now]:
            _miss(clock, late)


def _remind(clock: Clock, seats: Sequence[Seat], now: datetime) -> None:
    clock.remind_at = None
    clock.save()
    if clock.deadline and clock.deadline > now:
        announce(clock.duel, signals.deadline_neared, seats=seats, deadline=clock.deadline)


def _miss(clock: Clock, late: Sequence[SeatTime]) -> None:
    duel = clock.duel
    if clock.has_called_storyteller:
        return
    for each in late:
        each.record.misses += 1
        each.record.drawn = each.record.bank_left(clock)
        each.record.save()
    seats = [each.seat for each in late]
    forfeiting = [each.seat for each in late if each.record.misses >= clock.misses_to_forfeit]
    if clock.on_miss == Timing.OnMiss.STORYTELLER and ruling_storytellers(duel):
        clock.has_called_storyteller = True
        clock.save()
        mark_changed(duel)
        announce(duel, signals.storyteller_called, seats=seats, deadline=clock.deadline)
    elif clock.on_miss == Timing.OnMiss.FORFEIT and forfeiting:
        forfeit(duel, forfeiting, _("%(seats)s missed too many deadlines."), by=_("The clock"))
        for each in late:
            if each.seat not in forfeiting and duel.is_asking:  # the forfeit gave them new time
                _announce_miss(clock, each, None)
    else:
        for each in late:
            order = _seal_for(Desk(duel, each.seat), use_draft=clock.on_miss == Timing.OnMiss.DRAFT)
            _announce_miss(clock, each, order)


def _announce_miss(clock: Clock, late: SeatTime, order: Order | None) -> None:
    may_forfeit = clock.on_miss == Timing.OnMiss.FORFEIT
    left = clock.misses_to_forfeit - late.record.misses if may_forfeit else None
    announce(clock.duel, signals.deadline_missed, seat=late.seat, order=order, misses_left=left)


def _seal_for(desk: Desk, *, use_draft: bool) -> Order:
    draft = desk.plan if use_draft else None
    if draft is not None and not desk.rules.appraise(draft).refusals:
        content, source = draft, Order.Source.DRAFT
    else:
        content, source = desk.duel.game.default_order(desk.view), Order.Source.DEFAULT
    return seal_order(seat=desk.seat, step=desk.duel.next_step, content=content, source=source)

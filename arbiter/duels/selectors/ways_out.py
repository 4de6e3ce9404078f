"""Who can move a duel towards its end, and how.

A duel waits for orders, for its storytellers or for its judges. Whoever is kept waiting can give a
last call, and once that has run out they can go on without those who did not answer it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arbiter.clocks.models import Clock, LastCall
from arbiter.clocks.timing import after_working_time
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.selectors.deadlines import clock_of, holidays_of, seat_times
from arbiter.duels.selectors.juries import Jury, jury_of
from arbiter.duels.selectors.listings import impartial_storytellers, ruling_storytellers
from arbiter.duels.selectors.snapshots import Snapshot

FAIR_WAIT = timedelta(days=7)
EMPTY_SEAT_WAIT = timedelta(days=2)  # time for a storyteller to find a substitute

_BY_THE_CLOCK = {Order.Source.DRAFT, Order.Source.DEFAULT}


class Act(models.TextChoices):
    SEAL = "seal", _("Make your move")
    CONCEDE = "concede", _("Concede")
    RULE = "rule", _("Declare a result")
    LAST_CALL = "last_call", _("Give a last call")
    CLAIM = "claim", _("Claim the win")
    CARRY_ON = "carry_on", _("Go on without the storyteller")
    CALL_OFF = "call_off", _("Call it off")


@dataclass(frozen=True, slots=True)
class WayOut:
    """One thing that a seat's holder can do or, with no `seat`, that a storyteller can."""

    act: Act
    seat: Seat | None
    opens_at: datetime | None = None  # None if it can be done now


@dataclass(frozen=True)
class Wait:
    """What a running duel is waiting for, and the last calls that stand."""

    duel: Duel

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.duel)

    @cached_property
    def clock(self) -> Clock | None:
        return clock_of(self.duel)

    @cached_property
    def jury(self) -> Jury | None:
        return jury_of(self.duel)

    @property
    def is_paused(self) -> bool:
        return bool(self.clock and self.clock.paused_at and self.clock.deadline)

    @property
    def is_for_storytellers(self) -> bool:
        """Whether only a storyteller or a judge can let the duel, or its clock, go on."""
        is_their_pause = self.is_paused and self.clock and self.clock.is_paused_by_storyteller
        return self.duel.is_held or self.duel.is_with_judges or bool(is_their_pause)

    @cached_property
    def storytellers(self) -> list[int]:
        """The ids of those who could let it go on."""
        if self.jury:
            return [user.pk for user in self.jury.awaited]
        return (impartial_storytellers if self.duel.is_held else ruling_storytellers)(self.duel)

    @cached_property
    def awaited(self) -> list[Seat | None]:
        """Whom a last call would go to: seats, or None for the storytellers.

        They are also the ones to look into a step whose orders are all in, and that is not played.
        """
        if self.is_for_storytellers or not self.snapshot.awaited:
            return [None]
        return [*self.snapshot.awaited]

    @cached_property
    def calls(self) -> dict[Seat | None, datetime]:
        """When each unanswered last call runs out."""
        given = LastCall.objects.filter(duel=self.duel).select_related("seat")
        return {call.seat: self._end_of(call) for call in given if self._stands(call)}

    @property
    def absent(self) -> list[Seat]:
        """The seats that have let a last call run out."""
        return [seat for seat, end in self.calls.items() if seat and end <= timezone.now()]

    def _stands(self, call: LastCall) -> bool:
        if call.seat not in self.awaited:
            return False
        if call.seat is None:
            return call.step == self.duel.shown
        since = call.seat.orders.filter(step__gt=call.step, withdrawn_at=None)
        sources = set(since.values_list("source", flat=True))
        # An order that the clock had to seal is no answer. A ruling that asks anew ends the call.
        return sources <= _BY_THE_CLOCK if sources else call.step >= self.duel.asking_since

    def _end_of(self, call: LastCall) -> datetime:
        is_empty = call.seat is not None and call.seat.is_empty
        length = EMPTY_SEAT_WAIT if is_empty else FAIR_WAIT
        end = after_working_time(call.counts_from, length, holidays_of(self.duel, call.counts_from))
        if self.jury:
            return max(end, self.jury.hearing.closes_at)
        if is_empty or self.clock is None or call.step < self.duel.asking_since:
            return end
        # Nobody loses time that the pace gave them for the step in which they were called.
        own = [each.runs_out_at for each in seat_times(self.clock) if each.seat == call.seat]
        return max([end, *filter(None, own)])


def ways_out(duel: Duel) -> list[WayOut]:
    """Everything that someone can do, now or from a known time, to bring the duel nearer its end.

    Until it has ended, every seat that a person holds has an act other than conceding, unless that
    person is first awaited in another seat.
    """
    people = [seat for seat in duel.seats.all() if seat.has_person]
    if duel.status == Duel.Status.CHALLENGE:
        return [WayOut(Act.CALL_OFF, seat) for seat in [*people, None]]
    if duel.status != Duel.Status.RUNNING:
        return []
    wait = Wait(duel)
    ways = [way for seat in people for way in _of_seat(wait, seat)]
    if impartial_storytellers(duel) if duel.is_held else ruling_storytellers(duel):
        ways.append(WayOut(Act.RULE, None))
        if not _is_in_tournament(duel):
            ways.append(WayOut(Act.CALL_OFF, None))
    return ways


def _of_seat(wait: Wait, seat: Seat) -> Iterator[WayOut]:
    duel = wait.duel
    if duel.is_asking and seat in wait.snapshot.fighting:
        yield WayOut(Act.CONCEDE, seat)
    if seat in wait.snapshot.awaited:
        yield WayOut(Act.SEAL, seat)
    if _is_alone(duel, seat) and not _is_in_tournament(duel):
        yield WayOut(Act.CALL_OFF, seat)
    elif all(each.holder != seat.holder for each in wait.snapshot.awaited):
        yield from _while_waiting(wait, seat)


def _while_waiting(wait: Wait, seat: Seat) -> Iterator[WayOut]:
    if wait.is_for_storytellers and not wait.storytellers:
        yield WayOut(Act.CARRY_ON, seat)
        return
    if any(each not in wait.calls for each in wait.awaited):
        yield WayOut(Act.LAST_CALL, seat)
    if not wait.calls:
        return
    first, last = min(wait.calls.values()), max(wait.calls.values())
    if wait.is_for_storytellers:
        yield WayOut(Act.CARRY_ON, seat, _if_to_come(first))
    elif None in wait.calls:
        # A tournament needs a result, so there the step is tried again.
        act = Act.CARRY_ON if _is_in_tournament(wait.duel) else Act.CALL_OFF
        yield WayOut(act, seat, _if_to_come(first))
    else:
        yield WayOut(Act.CLAIM, seat, _if_to_come(first))
        # Nobody may take a result away from someone who is still playing for it.
        others = [s for s in wait.snapshot.fighting if s.has_person and s.holder != seat.holder]
        if all(each in wait.calls for each in others) and not _is_in_tournament(wait.duel):
            yield WayOut(Act.CALL_OFF, seat, _if_to_come(last))


def _is_alone(duel: Duel, seat: Seat) -> bool:
    return all(each.bot or each.holder == seat.holder for each in duel.seats.all())


def _is_in_tournament(duel: Duel) -> bool:
    return hasattr(duel, "bout")


def _if_to_come(moment: datetime) -> datetime | None:
    return moment if moment > timezone.now() else None

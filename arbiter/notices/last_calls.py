"""Keeps the notices of a duel's last calls true, as they are answered or run out."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.ways_out import Act, Wait, ways_out
from arbiter.duels.services.locking import locked
from arbiter.notices.duels import AWAITS, THIS_STEP, take_back, tell
from arbiter.notices.models import Kind

RAN_OUT = THIS_STEP + "last call ran out "


def call_to(seat: Seat | None) -> str:
    """How the occasion of a last call to a seat, or to the storytellers, begins."""
    return f"{AWAITS}last call to {seat.pk if seat else 'storytellers'} "


def follow_last_calls(duel: Duel) -> None:
    """In a locked duel: retract the calls that have ended, and tell of one that has run out."""
    calls = Wait(duel).calls
    ended = [call_to(each) for each in [*duel.seats.all(), None] if each not in calls]
    past = [end for end in calls.values() if end <= timezone.now()]
    occasion = f"{RAN_OUT}{min(past).timestamp()}" if past else ""
    take_back(duel, *ended, RAN_OUT, but=occasion)
    if past:
        ways = (way for way in ways_out(duel) if way.act in (Act.CLAIM, Act.CARRY_ON, Act.CALL_OFF))
        waiting = [way.seat for way in ways if way.seat and not way.opens_at]
        text = _("The last call in %(duel)s has run out. You can stop waiting.") % {"duel": duel}
        url = reverse("clocks:clock", args=[duel.pk])
        tell(duel, waiting, Kind.CLOCK, occasion, text, url=url)


def follow_all_last_calls() -> None:
    called = Duel.objects.filter(status=Duel.Status.RUNNING, last_calls__isnull=False)
    for duel_id in set(called.values_list("pk", flat=True)):
        with locked(duel_id) as duel:
            follow_last_calls(duel)

"""A challenge that waits for an answer, and one that is called off."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.notices.duels import AWAITS, players_of, take_back, tell
from arbiter.notices.models import Kind

TERMS = AWAITS + "terms "


@receiver(signals.challenge_issued)
def challenged(duel: Duel, **kwargs: Any) -> None:
    if duel.terms_version == 1:
        rematch, first = (
            _("%(who)s challenges you to a rematch."),
            _("%(who)s challenges you to a duel."),
        )
        text = (rematch if duel.rematch_of_id else first) % {"who": duel.challenger}
    else:
        text = _("The terms of a challenge have changed.")
        take_back(duel, TERMS)
    waiting = duel.seats.filter(has_accepted=False)
    tell(duel, waiting, Kind.CHALLENGE, f"{TERMS}{duel.terms_version}", text)


@receiver(signals.duel_changed)
def answered(duel: Duel, **kwargs: Any) -> None:
    if duel.has_begun:
        return
    seats = duel.seats.all()
    if duel.status == Duel.Status.CHALLENGE:
        take_back(duel, TERMS, users=players_of(seat for seat in seats if seat.has_accepted))
        return
    take_back(duel, AWAITS)
    text = _("A challenge that you had agreed to is off. %(why)s") % {"why": duel.notes.last()}
    tell(duel, [seat for seat in seats if seat.has_accepted], Kind.CHALLENGE, "called off", text)


@receiver(signals.sheet_refused)
def sheet_refused(duel: Duel, seat: Seat, **kwargs: Any) -> None:
    text = _("%(seat)s's sheet needs mending before your challenge can begin.") % {"seat": seat}
    tell(duel, [seat], Kind.CHALLENGE, f"{TERMS}mending {duel.revision}", text)

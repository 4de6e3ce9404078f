"""A seat that changes hands, and a dispute and its answer."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from arbiter.duels import signals
from arbiter.duels.models import Dispute, Duel, Seat
from arbiter.notices.duels import (
    AWAITS,
    call_storytellers,
    is_awaited,
    key_of,
    players_of,
    take_back,
    tell,
)
from arbiter.notices.models import Kind
from arbiter.notices.receivers.clocks import follow_deadline
from arbiter.notices.services import notify


@receiver(signals.seat_changed_hands)
def substituted(duel: Duel, seat: Seat, former: int | None, why: str, **kwargs: Any) -> None:
    words = {"seat": seat, "duel": duel, "why": why}
    occasion = f"seat {seat.pk} {duel.revision}"
    due_at = follow_deadline(duel) if seat.is_asked else None
    holders = players_of(duel.seats.all())
    if former not in holders:
        take_back(duel, "", users=[former])
    elif not is_awaited(duel, former):
        take_back(duel, AWAITS, users=[former])
    take_back(duel, f"seat {seat.pk} ")
    take_back(duel, "left", users=[seat.player_id])
    if seat.is_asked:
        text = _("You now play %(seat)s in %(duel)s, and it is your move.") % words
        tell(duel, [seat], Kind.MOVE, AWAITS + occasion, text, due_at=due_at)
    else:
        text = _("You now play %(seat)s in %(duel)s.") % words
        tell(duel, [seat], Kind.CHALLENGE, occasion, text)
    others = [each for each in duel.seats.all() if each.player_id not in (seat.player_id, former)]
    tell(duel, others, Kind.RULING, occasion, f"{duel}: {why}")
    # It leads to the home page, since they may no longer be allowed to see the duel.
    text = _("You no longer play %(seat)s in %(duel)s. %(why)s") % words
    left = [] if former == seat.player_id else [former]
    notify(left, Kind.RULING, key_of(duel, f"left {duel.revision}"), text, "/", duel=duel)


@receiver(signals.dispute_raised)
def disputed(duel: Duel, dispute: Dispute, **kwargs: Any) -> None:
    text = _("%(seat)s disputes a step of %(duel)s.") % {"seat": dispute.seat, "duel": duel}
    call_storytellers(duel, f"dispute {dispute.pk} raised", text)


@receiver(signals.dispute_settled)
def settled(duel: Duel, dispute: Dispute, answer: str, **kwargs: Any) -> None:
    take_back(duel, f"dispute {dispute.pk} ")
    if answer:  # a whisper has a notice of its own
        words = {"by": dispute.settled_by, "step": dispute.step, "duel": duel, "answer": answer}
        text = _("%(by)s answered your dispute of “%(step)s” in %(duel)s: “%(answer)s”") % words
        tell(duel, [dispute.seat], Kind.RULING, f"answer {dispute.pk}", text)

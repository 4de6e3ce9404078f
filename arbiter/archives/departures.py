"""Leaving a chronicle or being removed from it, and deleting a chronicle."""

from django.db import transaction
from django.db.models import ProtectedError, QuerySet, RestrictedError
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle, Membership
from arbiter.chronicles.newcomers import turn_away
from arbiter.chronicles.services import check_an_owner_stays, check_authority, lock_chronicle
from arbiter.duels.models import Duel, Order, Seat
from arbiter.duels.services.challenges import call_off
from arbiter.duels.services.locking import locked
from arbiter.duels.services.seats import hand_over_seat
from arbiter.tournaments.services.amending import withdraw_from_all
from rules.core.refusals import Refused


@transaction.atomic
def delete_chronicle(*, chronicle: Chronicle) -> None:
    """Delete a chronicle, unless a duel was fought in it: that belongs to all who fought it.

    Duels that came with an import do not count, until somebody plays on in one.
    """
    begun = lock_chronicle(chronicle).duels.filter(
        status__in=[Duel.Status.RUNNING, Duel.Status.OVER]
    )
    # An imported duel keeps its first date, so it is older than its chronicle.
    begun_here = begun.filter(created_at__gte=chronicle.created_at)
    played_here = Order.objects.filter(seat__duel__in=begun).exclude(source=Order.Source.IMPORTED)
    if begun_here.exists() or played_here.exists():
        raise Refused(_("Duels have been fought here, so the chronicle has to stay."))
    try:
        chronicle.delete()
    except (ProtectedError, RestrictedError):
        raise Refused(_("A tournament is planned here, so the chronicle has to stay.")) from None


@transaction.atomic
def remove_member(*, membership: Membership, by: User) -> None:
    """Remove a member, and bar them from the arena's ways in and from every link that is open."""
    check_authority(by, membership.chronicle, membership.role)
    text = _("Removed %(member)s.") % {"member": membership}
    check_an_owner_stays(membership)
    end_membership(membership=membership, by=by)
    for invitation in membership.chronicle.invitations.open():
        invitation.barred.add(membership.user)
    turn_away(chronicle=membership.chronicle, user=membership.user)
    record_audit_entry(chronicle=membership.chronicle, by=by, text=text)


@transaction.atomic
def leave_chronicle(*, membership: Membership) -> None:
    if _unfinished_seats(membership).filter(duel__status=Duel.Status.RUNNING).exists():
        raise Refused(_("Finish or concede your duels here before you leave."))
    check_an_owner_stays(membership)
    end_membership(membership=membership, by=membership.user)


def end_membership(*, membership: Membership, by: User) -> None:
    """Delete a membership, and give up the member's unfinished duels and tournaments."""
    _give_up_seats(membership=membership, by=by)
    membership.delete()
    withdraw_from_all(chronicle=membership.chronicle, player=membership.user)


def _unfinished_seats(membership: Membership) -> QuerySet[Seat]:
    return membership.user.seats.filter(
        duel__chronicle=membership.chronicle,
        duel__status__in=[Duel.Status.CHALLENGE, Duel.Status.RUNNING],
    )


def _give_up_seats(*, membership: Membership, by: User) -> None:
    for seat in _unfinished_seats(membership).order_by("duel"):
        with locked(seat.duel_id) as duel:
            if duel.status == Duel.Status.CHALLENGE:
                call_off(duel=duel, by=by)
            elif duel.status == Duel.Status.RUNNING:
                note = _("%(user)s is no longer in the chronicle, so nobody plays %(name)s.")
                hand_over_seat(seat=seat, note=note % {"user": seat.player, "name": seat.name})

"""Deleting an account. What others took part in stays."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.archives.departures import end_membership
from arbiter.chronicles.models import Chronicle, Definition, Membership, Role
from arbiter.duels.models import Order, Seat
from arbiter.sheets.portraits import erase_portraits
from arbiter.sheets.profiles import Profile, set_profile
from arbiter.sheets.services import delete_sheet
from arbiter.story.services.moderating import remove_all_talk
from rules.core.refusals import Refused


def chronicles_without_another_owner(user: User) -> list[Chronicle]:
    """The user's chronicles that have other members but no other owner."""
    others = Membership.objects.exclude(user=user)
    owned = Chronicle.objects.filter(memberships__user=user, memberships__role=Role.OWNER)
    shared = owned.filter(pk__in=others.values("chronicle"))
    return list(shared.exclude(pk__in=others.filter(role=Role.OWNER).values("chronicle")))


def is_last_operator(user: User) -> bool:
    others = User.objects.exclude(pk=user.pk).filter(is_active=True)
    return user.is_superuser and others.exists() and not others.filter(is_superuser=True).exists()


@transaction.atomic
def delete_account(*, user: User) -> None:
    # Locked, so that two owners who go at once cannot each count on the other to stay.
    joined = Chronicle.objects.filter(pk__in=user.memberships.values("chronicle"))
    chronicles = list(joined.select_for_update(no_key=True).order_by("pk"))
    if is_last_operator(user):
        raise Refused(_("The site needs an operator. Make someone else one first."))
    if chronicles_without_another_owner(user):
        raise Refused(_("A chronicle needs an owner. Make someone else one first."))
    for chronicle in chronicles:
        _leave(chronicle, user)
    for sheet in user.sheets.all():
        erase_portraits(sheet=sheet)
        set_profile(sheet=sheet, profile=Profile())
        with suppress(Refused):
            delete_sheet(sheet=sheet)
    # The seats that they still hold are in duels that have ended.
    theirs = Q(seat__player=user) | Q(sealed_by=user, withdrawn_at__isnull=False)
    Order.objects.filter(theirs, played_in=None).delete()
    Definition.objects.filter(author=user, approved__isnull=True).delete()
    remove_all_talk(user=user)
    user.delete()


def _leave(chronicle: Chronicle, user: User) -> None:
    is_last = not chronicle.memberships.exclude(user=user).exists()
    if is_last and not _matters_to_others(chronicle, user):
        chronicle.delete()
        return
    end_membership(membership=chronicle.memberships.get(user=user), by=user)
    if is_last:  # it stays to be read, with nobody to answer for it
        chronicle.invitations.all().delete()
        chronicle.destinations.all().delete()


def _matters_to_others(chronicle: Chronicle, user: User) -> bool:
    others = User.objects.exclude(pk=user.pk)
    sat = Seat.objects.filter(duel__chronicle=chronicle).filter(
        Q(player__in=others) | ~Q(guest_key_hash="") | Q(orders__sealed_by__in=others)
    )
    return sat.exists() or chronicle.sheets.filter(owner__in=others).exists()

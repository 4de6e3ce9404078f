"""Joining a chronicle by link."""

from urllib.parse import urlencode

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle, Invitation, Membership, Role
from arbiter.chronicles.services import check_authority
from rules.core.refusals import Refused

SESSION_KEY = "invitation"  # the session's key of the invitation that a newcomer last opened


def standing_invitation(chronicle: Chronicle) -> Invitation:
    standing = chronicle.invitations.open().filter(role=Role.PLAYER).first()
    return standing or chronicle.invitations.create()


def invitation_link(chronicle: Chronicle, next: str = "") -> str:
    """The path that leads a new player through sign-up and joining, and then on to `next`.

    Show it only to those who `Can.INVITE`.
    """
    path = standing_invitation(chronicle).get_absolute_url()
    return f"{path}?{urlencode({'next': next}, safe='/')}" if next else path


def pending_invitation(session: SessionBase) -> Invitation | None:
    return Invitation.objects.open().filter(key=session.get(SESSION_KEY, "")).first()


def accept_invitation(*, invitation: Invitation, user: User) -> Membership:
    """Make the user a member. A link can raise a member's role, and never lowers it."""
    if invitation.revoked_at or invitation.barred.contains(user):
        raise Refused(_("This invitation no longer works. Ask a storyteller for a new one."))
    membership, _new = invitation.chronicle.memberships.get_or_create(
        user=user, defaults={"role": invitation.role}
    )
    if invitation.outranks(membership.role):
        membership.role = invitation.role
        membership.save(update_fields=["role"])
    return membership


@transaction.atomic
def create_invitation(*, chronicle: Chronicle, role: str, by: User) -> Invitation:
    check_authority(by, chronicle, role)
    invitation = chronicle.invitations.create(role=role)
    text = _("Made: %(invitation)s") % {"invitation": invitation}
    record_audit_entry(chronicle=chronicle, by=by, text=text)
    return invitation


@transaction.atomic
def revoke_invitation(*, invitation: Invitation, by: User) -> None:
    if Invitation.objects.open().filter(pk=invitation.pk).update(revoked_at=timezone.now()):
        text = _("Revoked: %(invitation)s") % {"invitation": invitation}
        record_audit_entry(chronicle=invitation.chronicle, by=by, text=text)

"""Joining a listed chronicle without an invitation: by asking, or to accept a challenge."""

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles import signals
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import PLAYING_ROLES, Chronicle, JoinRequest, Role
from rules.core.refusals import Refused

MAX_WAITING_REQUESTS = 10  # of one user

Status = JoinRequest.Status


@transaction.atomic
def ask_to_join(*, chronicle: Chronicle, user: User, message: str = "") -> JoinRequest:
    """Ask the storytellers. While a request waits, asking again only changes its message."""
    if chronicle.memberships.filter(user=user, role__in=PLAYING_ROLES).exists():
        raise Refused(_("You already play in this chronicle."))
    _check_not_turned_away(chronicle, user)
    waiting = user.join_requests.filter(status=Status.WAITING).exclude(chronicle=chronicle)
    if waiting.count() >= MAX_WAITING_REQUESTS:
        raise Refused(_("Too many of your requests wait for an answer. Withdraw one first."))
    user.join_requests.filter(chronicle=chronicle, status=Status.ADMITTED).delete()
    join_request, is_new = chronicle.join_requests.update_or_create(
        user=user, defaults={"message": message}
    )
    if is_new:
        signals.join_requested.send(JoinRequest, join_request=join_request)
    return join_request


def withdraw_request(*, chronicle: Chronicle, user: User) -> None:
    chronicle.join_requests.filter(user=user, status=Status.WAITING).delete()


@transaction.atomic
def answer_request(*, join_request: JoinRequest, by: User, admit: bool) -> None:
    """Admit or decline. Whoever was declined can still be admitted later."""
    status = Status.ADMITTED if admit else Status.DECLINED
    row = JoinRequest.objects.filter(pk=join_request.pk)
    if not row.exclude(status__in=[Status.ADMITTED, status]).update(status=status):
        return
    join_request.status = status
    chronicle, user = join_request.chronicle, join_request.user
    if admit:
        chronicle.memberships.get_or_create(user=user)
        chronicle.memberships.filter(user=user, role=Role.SPECTATOR).update(role=Role.PLAYER)
    text = _("Admitted %(user)s as a player.") if admit else _("Declined %(user)s's request.")
    record_audit_entry(chronicle=chronicle, by=by, text=text % {"user": user})
    signals.join_answered.send(JoinRequest, join_request=join_request)


@transaction.atomic
def join_for_challenge(*, chronicle: Chronicle, user: User) -> None:
    """Make a stranger a player. A spectator was given that role, and has to ask for another."""
    if not chronicle.memberships.filter(user=user).exists():
        _check_not_turned_away(chronicle, user)
    membership, is_new = chronicle.memberships.get_or_create(user=user)
    if membership.role not in PLAYING_ROLES:
        raise Refused(_("You are a spectator in this chronicle. Ask to join it as a player."))
    if is_new:
        withdraw_request(chronicle=chronicle, user=user)
        text = _("%(user)s joined from the arena, to accept a challenge.") % {"user": user}
        record_audit_entry(chronicle=chronicle, by=user, text=text)


def turn_away(*, chronicle: Chronicle, user: User) -> None:
    """Keep a removed member from walking back in through the arena."""
    chronicle.join_requests.update_or_create(user=user, defaults={"status": Status.DECLINED})


def _check_not_turned_away(chronicle: Chronicle, user: User) -> None:
    declined = chronicle.join_requests.filter(user=user, status=Status.DECLINED)
    if declined.exists() or chronicle.invitations.open().filter(barred=user).exists():
        raise Refused(_("You can join this chronicle only if a storyteller invites you."))

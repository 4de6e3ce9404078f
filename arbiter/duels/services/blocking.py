"""Blocking a user, which also ends the challenges between the two."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels.models import Duel
from arbiter.duels.services.challenges import call_off
from arbiter.duels.services.locking import locked
from rules.core.refusals import Refused


@transaction.atomic
def block(*, user: User, other: User) -> None:
    """Duels that are under way go on: a block is no way out of losing one."""
    if user == other:
        raise Refused(_("You cannot block yourself."))
    user.blocks.get_or_create(blocked=other)
    waiting = Duel.objects.filter(status=Duel.Status.CHALLENGE)
    for each in (user, other):
        waiting = waiting.filter(Q(challenger=each) | Q(pk__in=each.seats.values("duel")))
    for pk in waiting.order_by("pk").values_list("pk", flat=True):
        with locked(pk) as duel:
            if duel.status == Duel.Status.CHALLENGE:
                call_off(duel=duel, by=user)


def unblock(*, user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()

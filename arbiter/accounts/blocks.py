"""Who has blocked whom."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.accounts.models import Block, User
from rules.core.refusals import Refused


def blockers_of(user: int | None) -> set[int]:
    """The ids of those who have blocked the user with this id."""
    blocks = Block.objects.filter(blocked=user)
    return set(blocks.values_list("user", flat=True)) if user else set()


def kept_apart_from(user: User) -> set[int]:
    """The ids of those whom the user has blocked, and of those who have blocked the user."""
    pairs = Block.objects.filter(Q(user=user) | Q(blocked=user)).values_list("user", "blocked")
    return {pk for pair in pairs for pk in pair} - {user.pk}


def check_can_meet(user: User, others: Iterable[int | None], field: str = "") -> None:
    """Refuse a duel across a block. The message does not say whose block it is."""
    if kept_apart_from(user).intersection(others):
        raise Refused(_("You cannot duel with one of these players."), field=field)

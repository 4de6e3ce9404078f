"""Which duels, storytellers and sheets a query may list for someone."""

from django.db.models import Q, QuerySet

from arbiter.accounts.models import User
from arbiter.chronicles.models import STORYTELLING_ROLES, Membership
from arbiter.duels.models import Duel, Seat
from arbiter.sheets.models import Sheet


def duels_listed_for(user: User | None) -> QuerySet[Duel]:
    """The duels that someone may come across without having been given a link."""
    listed = Q(visibility=Duel.Visibility.PUBLIC)
    if user:
        joined = user.memberships.values("chronicle")
        listed |= Q(visibility=Duel.Visibility.UNLISTED, chronicle__in=joined)
        listed |= Q(chronicle__in=joined.filter(role__in=STORYTELLING_ROLES))
        listed |= Q(pk__in=Seat.objects.filter(player=user).values("duel"))
    return Duel.objects.with_seats().select_related("chronicle").filter(listed)


def ruling_storytellers(duel: Duel) -> list[int]:
    """The ids of the chronicle's storytellers who have the duel's bench."""
    return impartial_storytellers(duel)


def impartial_storytellers(duel: Duel) -> list[int]:
    """The ids of the chronicle's storytellers who may rule on a duel."""
    fighting = [s.player_id for s in duel.seats.all() if s.player_id and not s.is_arbitrator]
    storytellers = Membership.objects.filter(
        chronicle=duel.chronicle_id, role__in=STORYTELLING_ROLES
    )
    return list(storytellers.exclude(user__in=fighting).values_list("user", flat=True))


def sheets_faced_by(user: User | None) -> QuerySet[Sheet]:
    """The sheets of a user's present opponents, whose secrets not even a storyteller may read."""
    if user is None:
        return Sheet.objects.none()
    unfinished = Duel.objects.filter(status__in=[Duel.Status.CHALLENGE, Duel.Status.RUNNING])
    others = Seat.objects.filter(duel__in=unfinished.filter(seats__player=user)).exclude(
        player=user
    )
    return Sheet.objects.filter(pk__in=others.values("sheet")).exclude(owner=user)

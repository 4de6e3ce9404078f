"""Which duels, storytellers and sheets a query may list for someone."""

from django.db.models import Q, QuerySet

from arbiter.accounts.models import User
from arbiter.chronicles.models import STORYTELLING_ROLES, Membership
from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.storytellers import is_impartial, keeps_bench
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
    return [user for user, held in _storytellers(duel).items() if keeps_bench(held)]


def impartial_storytellers(duel: Duel) -> list[int]:
    """The ids of those who may also review the duel's steps and hear its whispers."""
    return [user for user, held in _storytellers(duel).items() if is_impartial(duel, held)]


def sheets_played_by(user: User) -> QuerySet[Sheet]:
    """The characters that a user can bring to a duel: their own, and their chronicles' NPCs."""
    run = user.memberships.filter(role__in=STORYTELLING_ROLES).values("chronicle")
    npcs = Q(is_npc=True, chronicle__in=run) & ~Q(pk__in=sheets_faced_by(user))
    return Sheet.objects.filter(Q(owner=user) | npcs)


def sheets_faced_by(user: User | None) -> QuerySet[Sheet]:
    """The sheets of a user's present opponents, whose secrets not even a storyteller may read."""
    if user is None:
        return Sheet.objects.none()
    unfinished = Duel.objects.filter(status__in=[Duel.Status.CHALLENGE, Duel.Status.RUNNING])
    others = Seat.objects.filter(duel__in=unfinished.filter(seats__player=user)).exclude(
        player=user
    )
    return Sheet.objects.filter(pk__in=others.values("sheet")).exclude(owner=user)


def _storytellers(duel: Duel) -> dict[int, list[Seat]]:
    """The seats that each of the chronicle's storytellers holds in the duel, by user id."""
    storytellers = Membership.objects.filter(
        chronicle=duel.chronicle_id, role__in=STORYTELLING_ROLES, user__is_active=True
    )
    return {
        user: [seat for seat in duel.seats.all() if seat.player_id == user]
        for user in storytellers.values_list("user", flat=True)
    }

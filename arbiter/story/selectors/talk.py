"""The talk beside a duel, as one visitor may read it."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from arbiter.duels.models import Duel, Seat
from arbiter.permissions import Can, may
from arbiter.story.models import Comment, Sequence
from arbiter.visitors import Visitor


def comments_for(visitor: Visitor, duel: Duel) -> QuerySet[Comment]:
    """The open talk and the visitor's own whispers. The caller checks that they may watch.

    A block hides talk, but not from a storyteller, who moderates it, nor that of one.
    """
    comments = duel.comments.select_related("whisper_seat")
    if may(visitor, Can.SEE_SECRETS, duel):
        return comments
    readable = Q(whisper_seat=None)
    if seat := visitor.seat_in(duel):
        readable |= Q(
            whisper_seat=seat,
            whisper_player=seat.player_id,
            whisper_guest_key_hash=seat.guest_key_hash,
        )
    if visitor.user:
        is_blocked = Q(author__in=visitor.user.blocks.values("blocked"))
        readable &= ~is_blocked | Q(role=Comment.Role.STORYTELLER)
    return comments.filter(readable)


def unheard_authors(visitor: Visitor, duel: Duel) -> set[int]:
    """The ids of the blocked users whose talk `comments_for` leaves out."""
    if visitor.user is None or may(visitor, Can.SEE_SECRETS, duel):
        return set()
    return set(visitor.user.blocks.values_list("blocked", flat=True))


def whisper_seats(visitor: Visitor, duel: Duel) -> list[Seat]:
    """The seats in whose whispers the visitor may write: their own, or for a storyteller, any."""
    own = visitor.seat_in(duel)
    if not may(visitor, Can.SEE_SECRETS, duel):
        return [own] if own else []
    return [s for s in duel.seats.all() if s != own and (s.player_id or s.guest_key_hash)]


def whisper_audience(visitor: Visitor, duel: Duel) -> str:
    """The `Sequence.audience` of the whispers that the visitor hears, or "" if there are none."""
    if may(visitor, Can.SEE_SECRETS, duel):
        return Sequence.STORYTELLERS
    seat = visitor.seat_in(duel)
    return str(seat.pk) if seat else ""


def sequence_numbers(duel_ids: Collection[int]) -> dict[tuple[int, str], int]:
    """Each sequence's number, by its duel's id and its audience."""
    rows = Sequence.objects.filter(duel__in=duel_ids).values_list("duel", "audience", "number")
    return {(duel, audience): number for duel, audience, number in rows}


def sequence_for(duel_id: int, audience: str) -> dict[str, int]:
    """How many changes there have been in public, and among one audience's whispers."""
    numbers = sequence_numbers([duel_id])
    return {
        "public": numbers.get((duel_id, Sequence.PUBLIC), 0),
        "whispers": numbers.get((duel_id, audience), 0),
    }

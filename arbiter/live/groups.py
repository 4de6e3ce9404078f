"""The names of the channel layer's groups."""

from arbiter.duels.models import Duel, Seat
from arbiter.keys import hash_of


def duel_group(duel: Duel) -> str:
    return f"duel.{duel.pk}"


def audience_group(duel: Duel, seat: Seat | None) -> str:
    return f"duel.{duel.pk}.{seat.pk if seat else 'public'}"


def whisper_group(duel: Duel, audience: str) -> str:
    return f"duel.{duel.pk}.whispers.{audience}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def access_digest(duel: Duel) -> str:
    """A digest of who may watch a duel. When it changes, each socket asks permission again."""
    holders = [(seat.pk, seat.player_id, seat.guest_key_hash) for seat in duel.seats.all()]
    return hash_of(repr((str(duel.visibility), duel.link_key, duel.has_begun, holders)))

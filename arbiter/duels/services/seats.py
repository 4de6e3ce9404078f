"""Who sits in a seat: a substitute, a guest with a link, or nobody."""

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services.deadlines import reset_seat_time
from arbiter.duels.services.drafts import clear_draft
from arbiter.duels.services.locking import announce, locked, mark_changed, own_seat
from rules.core.refusals import Refused


def hand_over_seat(
    *, seat: Seat, note: str, player: User | None = None, guest_key_hash: str = "", bot: str = ""
) -> None:
    """Let someone else, or nobody, play a seat of a running duel.

    The character fights on. Whoever comes neither inherits nor sees the last holder's order.
    """
    with locked(seat.duel_id) as duel:
        if duel.status != Duel.Status.RUNNING:
            raise Refused(_("A seat changes hands only while its duel is under way."))
        if player:
            _check_substitute(duel, player)
        seat = own_seat(duel, seat)
        if seat.orders.sealed().update(withdrawn_at=timezone.now()):
            duel.complete_at = None
        clear_draft(seat)
        seat.player, seat.guest_key_hash, seat.bot = player, guest_key_hash, bot
        seat.save(update_fields=["player", "guest_key_hash", "bot"])
        duel.notes.create(text=note)
        reset_seat_time(duel, seat)
        mark_changed(duel)
        announce(duel, signals.seat_changed_hands, seat=seat)


def add_note(*, duel: Duel, text: str) -> None:
    """Add a public note to a duel."""
    with locked(duel.pk) as duel:
        duel.notes.create(text=text)
        mark_changed(duel)


def _check_substitute(duel: Duel, player: User) -> None:
    if any(seat.player_id == player.pk for seat in duel.seats.all()):
        raise Refused(_("%(player)s already has a seat in this duel.") % {"player": player})
    if not player.memberships.filter(chronicle=duel.chronicle_id, role__in=PLAYING_ROLES).exists():
        raise Refused(_("Only this chronicle's players can duel in it."))

"""Who sits in a seat: a substitute, a guest with a link, or nobody."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import PLAYING_ROLES
from arbiter.duels import signals
from arbiter.duels.models import Duel, Seat
from arbiter.duels.services.deadlines import reset_seat_time
from arbiter.duels.services.drafts import clear_draft
from arbiter.duels.services.locking import announce, locked, mark_changed, own_seat
from arbiter.duels.services.unblocking import stop_waiting_for_nobody
from rules.core.refusals import Refused


def hand_over_seat(
    *,
    seat: Seat,
    note: str,
    player: User | None = None,
    guest_key_hash: str = "",
    bot: str = "",
    is_npc: bool = False,
) -> None:
    """Let someone else, or nobody, play a seat of a running duel.

    The character fights on. Whoever comes neither inherits nor sees the last holder's order.
    """
    with locked(seat.duel_id) as duel:
        if duel.status != Duel.Status.RUNNING:
            raise Refused(_("A seat changes hands only while its duel is under way."))
        if player:
            _check_substitute(duel, player, is_npc=is_npc)
        seat = own_seat(duel, seat)
        if seat.orders.sealed().update(withdrawn_at=timezone.now()):
            duel.complete_at = None
        seat.orders.update(is_by_former_holder=True)
        clear_draft(seat)
        former = seat.player_id
        seat.player, seat.guest_key_hash, seat.bot = player, guest_key_hash, bot
        seat.is_npc = is_npc
        seat.save(update_fields=["player", "guest_key_hash", "bot", "is_npc"])
        duel.notes.create(text=note)
        declare_interests(duel, [seat])
        reset_seat_time(duel, seat)
        mark_changed(duel)
        announce(duel, signals.seat_changed_hands, seat=seat, former=former, why=note)
        stop_waiting_for_nobody(duel=duel)


def declare_interests(duel: Duel, taken: Iterable[Seat]) -> None:
    """In a locked duel: tell the table of NPCs among these seats, and of a player on both sides."""
    for seat in taken:
        if seat.is_npc:
            note = _("%(user)s plays %(seat)s as an NPC, and still rules on the duel.")
            duel.notes.create(text=note % {"user": seat.player, "seat": seat})
    sides: dict[User, set[str]] = {}
    for seat in duel.seats.all():
        if seat.player:
            sides.setdefault(seat.player, set()).add(seat.team or seat.name)
    on_both = [user for user, own in sides.items() if len(own) > 1]
    if on_both and duel.is_rated:
        duel.is_rated = False
        note = _("%(user)s plays opposing sides, so this duel counts on no ladder.")
        duel.notes.create(text=note % {"user": on_both[0]})


def add_note(*, duel: Duel, text: str) -> None:
    """Add a public note to a duel."""
    with locked(duel.pk) as duel:
        duel.notes.create(text=text)
        mark_changed(duel)


def _check_substitute(duel: Duel, player: User, *, is_npc: bool) -> None:
    if not is_npc and any(seat.player_id == player.pk for seat in duel.seats.all()):
        raise Refused(_("%(player)s already has a seat in this duel.") % {"player": player})
    if not player.memberships.filter(chronicle=duel.chronicle_id, role__in=PLAYING_ROLES).exists():
        raise Refused(_("Only this chronicle's players can duel in it."))

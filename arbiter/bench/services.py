"""What a storyteller does to a duel. Each act goes into the chronicle's audit log."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.duels.models import Dispute, Duel, Order, Seat, Step
from arbiter.duels.selectors.listings import sheets_faced_by
from arbiter.duels.selectors.ways_out import Act
from arbiter.duels.services import disputes, ruling
from arbiter.duels.services.locking import locked, mark_changed
from arbiter.duels.services.sealing import seal_order
from arbiter.duels.services.seats import add_note, hand_over_seat
from arbiter.duels.services.unblocking import take_way_out
from arbiter.keys import hash_of, new_key
from arbiter.permissions import Can, may
from arbiter.sheets.models import Sheet
from arbiter.story.services.talking import say
from arbiter.tournaments.services.entering import pass_entries_to
from arbiter.visitors import Visitor
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.rulings import Remark, Ruling


@transaction.atomic
def rule(*, duel: Duel, by: User, made: Ruling, after: int, player: User | None = None) -> None:
    step = ruling.make_ruling(duel=duel, ruling=made, after=after, player=player)
    # The ruling's own words could give a held step away to a storyteller who fights in it.
    _record(duel, by, _("Made a ruling (entry %(number)d).") % {"number": step.number})


@transaction.atomic
def release(
    *, duel: Duel, by: User, after: int, answer: str = "", whisper: Seat | None = None
) -> None:
    """Show the held step, up to entry `after`, with the answer to whatever it asked.

    With `whisper`, the answer goes to that seat alone and not into the log.
    """
    with locked(duel.pk) as duel:
        ruling.check_is_latest(duel, after)
        if answer and whisper:
            say(duel=duel, by=Visitor(by), text=answer, whisper=whisper)
        elif answer:
            ruling.make_ruling(duel=duel, ruling=Remark(reason=answer, by=str(by)))
        ruling.release_held_steps(duel=duel)
    _record(duel, by, _("Released a held step."))


@transaction.atomic
def settle(*, dispute: Dispute, by: User, answer: str, is_private: bool = False) -> None:
    """Answer a dispute in the log or, if `is_private`, in a whisper to its seat."""
    if is_private:
        disputes.close_dispute(dispute=dispute, by=by)
        say(duel=dispute.seat.duel, by=Visitor(by), text=answer, whisper=dispute.seat)
    else:
        disputes.settle_dispute(dispute=dispute, by=by, answer=answer)
    _record(dispute.seat.duel, by, _("Settled %(seat)s's dispute.") % {"seat": dispute.seat})


@transaction.atomic
def call_off(*, duel: Duel, by: User) -> None:
    take_way_out(duel=duel, seat=None, act=Act.CALL_OFF, by=by)
    _record(duel, by, _("Called the duel off."))


@transaction.atomic
def look_at_order(*, seat: Seat, by: User) -> Order | None:
    """The seat's sealed order. The players are shown that it was looked at."""
    with locked(seat.duel_id) as duel:
        _check_may_see_secrets(duel, by)
        order = seat.orders.sealed().first()
        if order:
            _in_public(seat, by, _("%(by)s looked at %(seat)s's sealed order."))
    return order


@transaction.atomic
def open_order_form(*, seat: Seat, by: User) -> None:
    """Tell the table that a storyteller opened a seat's form, which shows what the seat knows."""
    _check_may_see_secrets(seat.duel, by)
    _in_public(seat, by, _("%(by)s opened %(seat)s's order form, to enter an order for them."))


@transaction.atomic
def enter_order(*, seat: Seat, by: User, step: int, content: Json) -> None:
    seal_order(seat=seat, step=step, content=content, by=by, source=Order.Source.STORYTELLER)
    _record(seat.duel, by, _("Entered an order for %(seat)s.") % {"seat": seat})


@transaction.atomic
def substitute(*, seat: Seat, by: User, player: User) -> None:
    """Give a seat to a player. A storyteller who takes it themselves plays it as an NPC."""
    is_theirs_to_play = seat.sheet is None or seat.sheet.owner_id in (None, by.pk)
    if player == by and not (seat.is_npc or (seat.is_empty and is_theirs_to_play)):
        _check_may_see_secrets(seat.duel, by)
    is_the_chronicles = seat.is_npc or (seat.sheet is not None and seat.sheet.is_npc)
    is_npc = player == by or (is_the_chronicles and may(Visitor(player), Can.RUN, seat.duel))
    note = _("%(by)s gave %(seat)s's seat to %(player)s.")
    note %= {"by": by, "seat": seat, "player": player}
    hand_over_seat(seat=seat, player=player, note=note, is_npc=is_npc)
    _record(seat.duel, by, note)


@transaction.atomic
def give_to_guest(*, seat: Seat, by: User) -> str:
    """The key of a new seat link. It is stored hashed, and any earlier one stops working."""
    if (seat.player_id and not seat.is_npc) or seat.bot:  # whoever has the link has its secrets
        _check_may_see_secrets(seat.duel, by)
    key = new_key()
    note = _("%(by)s made a link by which a guest plays %(seat)s.") % {"by": by, "seat": seat}
    hand_over_seat(seat=seat, guest_key_hash=hash_of(key), note=note)
    _record(seat.duel, by, note)
    return key


def hide_prose(*, step: Step, by: User, seats: Collection[str]) -> None:
    """Hide these seats' prose in a step from pages and posts, and show the others' again."""
    with locked(step.duel_id) as duel:
        step.hidden_prose = sorted(seats)
        step.save(update_fields=["hidden_prose"])
        mark_changed(duel)
        hidden = ", ".join(step.hidden_prose) or _("nobody")
        text = _("In “%(step)s”, the prose of %(seats)s is hidden.")
        _record(duel, by, text % {"step": step, "seats": hidden})


@transaction.atomic
def give_sheet(*, sheet: Sheet, player: User, by: User) -> None:
    """Give a player a sheet that has no owner, such as one from an imported chronicle.

    They take its place in tournaments, and its empty seats in running duels.
    """
    if sheets_faced_by(player).contains(sheet):
        raise Refused(_("%(player)s is in a duel against this character.") % {"player": player})
    if not Sheet.objects.filter(pk=sheet.pk, owner=None).update(owner=player, is_npc=False):
        raise Refused(_("This sheet already belongs to someone."))
    pass_entries_to(sheet=sheet, player=player)
    text = _("Gave the sheet of %(name)s to %(player)s.") % {
        "name": sheet.name,
        "player": player,
    }
    record_audit_entry(chronicle=sheet.chronicle, by=by, text=text)
    for seat in sheet.seats.filter(duel__status=Duel.Status.RUNNING).order_by("duel"):
        if seat.is_empty and not seat.duel.seats.filter(player=player).exists():
            hand_over_seat(seat=seat, player=player, note=text)


def _check_may_see_secrets(duel: Duel, by: User) -> None:
    if not may(Visitor(by), Can.SEE_SECRETS, duel):
        raise Refused(_("You play an NPC in this duel, so its other seats keep their secrets."))


def _in_public(seat: Seat, by: User, sentence: str) -> None:
    text = sentence % {"by": by, "seat": seat}
    add_note(duel=seat.duel, text=text)
    _record(seat.duel, by, text)


def _record(duel: Duel, by: User, text: str) -> None:
    record_audit_entry(chronicle=duel.chronicle, by=by, text=f"{duel}: {text}")

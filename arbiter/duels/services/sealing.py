"""Sealing an order, and taking it back."""

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Duel, KeptDraft, Order, Seat
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.services.deadlines import draw_on_bank
from arbiter.duels.services.drafts import API_TAB, Origin, clear_draft, give_back, keep_order
from arbiter.duels.services.locking import announce, locked, mark_changed, own_seat
from arbiter.queueing import queue_after_commit
from rules.core.codec import Json
from rules.core.refusals import Refused


class TooLate(Refused):
    """The duel has moved on since the order was written."""


def seal_order(
    *,
    seat: Seat,
    step: int,
    content: Json,
    by: User | None = None,
    source: Order.Source = Order.Source.PLAYER,
    entropy: str = "",
    origin: Origin | None = None,
) -> Order:
    """Seal an order for a step, in place of any earlier one. The last one in queues the step.

    The same order sent again changes nothing and gives the same receipt, even once it is played.
    `entropy` goes into the dice, from a player who had no challenge to accept.
    `origin` is what the sealing page had seen: words that it had not are kept for their author.
    """
    with locked(seat.duel_id) as duel:
        _check_holder(duel, seat)
        have_sealed = set(Order.objects.sealed_in(duel).values_list("seat_id", flat=True))
        if seat.pk in have_sealed or not duel.is_asking_for(step):
            earlier = order_sealed_for(duel, seat, step)
            sent = (content, by.pk if by else None, source)
            if earlier and (earlier.content, earlier.sealed_by_id, earlier.source) == sent:
                return earlier
        _check_may_change(duel, seat, step)
        duel.referee.accept(shown_position(duel), seat.name, content)
        if seat.pk in have_sealed:
            _replace(seat.orders.sealed().get(), content, origin)
        clear_draft(seat, sealed=content, origin=origin)
        order = Order.sealing(seat, content, step=duel.next_step, source=source, sealed_by=by)
        order.save()
        if entropy and not (own := own_seat(duel, seat)).entropy:
            own.entropy = entropy
            own.save(update_fields=["entropy"])
        draw_on_bank(duel, seat)
        asked = sum(each.is_asked for each in duel.seats.all())
        if len(have_sealed | {seat.pk}) == asked:
            # The step announces this seal. A push from here would race it, and delay it.
            duel.complete_at = timezone.now()
            duel.save(update_fields=["complete_at"])
            queue_after_commit("arbiter.duels.tasks.resolve", duel.pk)
        else:
            mark_changed(duel)
        announce(duel, signals.order_sealed, order=order)
    return order


def withdraw_order(*, seat: Seat, step: int) -> None:
    """Turn a sealed order back into a draft."""
    with locked(seat.duel_id) as duel:
        _check_may_change(duel, seat, step)
        if order := seat.orders.sealed().first():
            unseal(order, step=step)
            mark_changed(duel)


def unseal(order: Order, *, step: int) -> None:
    """In a locked duel: give an order back to its player, unless they have a newer draft."""
    order.withdrawn_at = timezone.now()
    order.save(update_fields=["withdrawn_at"])
    give_back(order, step=step)


def order_sealed_for(duel: Duel, seat: Seat, step: int) -> Order | None:
    """The seat's order for a step, whether it still waits or has been played."""
    if duel.is_asking_for(step):
        return seat.orders.sealed().first()
    return seat.orders.filter(step=step, withdrawn_at=None).first()


def _replace(order: Order, content: Json, origin: Origin | None) -> None:
    order.withdrawn_at = timezone.now()
    order.save(update_fields=["withdrawn_at"])
    loses_prose = (order.content.get("prose") or "") not in (content.get("prose") or "")
    if loses_prose and origin and origin.tab != API_TAB and origin.seal != order.commitment:
        keep_order(order, KeptDraft.Reason.CONFLICT)


def _check_holder(duel: Duel, seat: Seat) -> None:
    now = own_seat(duel, seat)
    if now.holder != seat.holder:
        raise TooLate(_("Someone else has taken over this seat."))


def check_is_asked(duel: Duel, seat: Seat, step: int) -> None:
    if duel.status == Duel.Status.OVER:
        raise TooLate(_("The duel is over."))
    if not duel.is_asking_for(step):
        raise TooLate(_("The duel has moved on since this order was written."))
    if not own_seat(duel, seat).is_asked:
        raise TooLate(_("It is not your turn."))


def _check_may_change(duel: Duel, seat: Seat, step: int) -> None:
    _check_holder(duel, seat)
    check_is_asked(duel, seat, step)
    if duel.complete_at:
        raise TooLate(_("All the orders are in, so none can change any more."))

"""Drafts, sealed orders, and taking them back."""

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.duels import signals
from arbiter.duels.models import Draft, Duel, Order, Seat
from arbiter.duels.selectors.positions import shown_position
from arbiter.duels.services.deadlines import draw_on_bank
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
) -> Order:
    """Seal an order for a step, in place of any earlier one. The last one in queues the step.

    `entropy` goes into the dice, from a player who had no challenge to accept.
    """
    with locked(seat.duel_id) as duel:
        _check_may_change(duel, seat, step)
        duel.referee.accept(shown_position(duel), seat.name, content)
        have_sealed = set(Order.objects.sealed_in(duel).values_list("seat_id", flat=True))
        if seat.pk in have_sealed:
            seat.orders.sealed().update(withdrawn_at=timezone.now())
        Draft.objects.filter(seat=seat).delete()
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


def save_draft(*, seat: Seat, step: int, order: Json | None, typed: Json | None = None) -> None:
    """Keep a half-written order, legal or not. `typed` is the form, if it came from one."""
    with locked(seat.duel_id) as duel:
        _check_holder(duel, seat)
        _keep(Draft(seat=seat, step=step, order=order, typed=typed))


def autosave(*, seat: Seat, step: int, seal_seen: str, order: Json | None, typed: Json) -> None:
    """Save a draft, unless it was typed before a seal or a step that has since happened.

    `seal_seen` is the commitment, if any, that stood when the form was shown.
    """
    with locked(seat.duel_id) as duel:
        _check_holder(duel, seat)
        check_is_asked(duel, seat, step)
        sealed = seat.orders.sealed().first()
        if seal_seen != (sealed.commitment if sealed else ""):
            raise TooLate(_("The order has been sealed since this was typed."))
        _keep(Draft(seat=seat, step=step, order=order, typed=typed))


def _keep(draft: Draft) -> None:
    Draft.objects.bulk_create(
        [draft],
        update_conflicts=True,
        unique_fields=["seat"],
        update_fields=["step", "order", "typed", "saved_at"],
    )


def unseal(order: Order, *, step: int) -> None:
    """In a locked duel: give an order back to its player, unless they have a newer draft."""
    order.withdrawn_at = timezone.now()
    order.save(update_fields=["withdrawn_at"])
    Draft.objects.get_or_create(seat=order.seat, defaults={"step": step, "order": order.content})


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

"""What a ruling that changes the board does to orders and drafts."""

from collections.abc import Sequence

from django.utils import timezone

from arbiter.duels.models import Draft, Duel, KeptDraft, Order, Seat, Step
from arbiter.duels.models.drafts import without_prose
from arbiter.duels.services.drafts import give_back, keep_order, put_draft_aside
from arbiter.duels.services.sealing import unseal


def return_orders(duel: Duel, steps: Sequence[Step], why: str) -> list[Seat]:
    """In a locked duel that is about to show these steps: give the players their orders back.

    If the steps undo orders, each player gets that order back, and whatever they had written since
    is kept aside. Returns the seats whose sealed order is a draft again.
    """
    sealed = list(Order.objects.sealed_in(duel).select_related("seat"))
    undone = [step.undoes for step in steps if step.undoes]
    next_step = duel.latest + 1
    if played := [step for step in undone if step.kind == Step.Kind.ORDERS]:
        _put_aside(duel, sealed)
        earliest = min(played, key=lambda step: step.number)
        returned = _written_by_holders(earliest)
        for order in returned:
            if order.seat.name in earliest.hidden_prose:  # or the clock could post it again
                keep_order(order, KeptDraft.Reason.REPLACED)
                order.content = without_prose(order.content)
            give_back(order, step=next_step)
        sealed = []
    else:
        returned = sealed
        for order in sealed:
            unseal(order, step=next_step)
        if undone and duel.outcome:
            # What the duel's end had unsealed was written for the very position that it returns to.
            drafts = Draft.objects.filter(seat__duel=duel, step=undone[0].number + 1)
            drafts.update(step=next_step)
    drafts = Draft.objects.filter(seat__in=[order.seat_id for order in returned])
    drafts.update(returned_in=duel.latest, returned_because=why)
    return [order.seat for order in sealed]


def _put_aside(duel: Duel, sealed: Sequence[Order]) -> None:
    for order in sealed:
        keep_order(order, KeptDraft.Reason.UNDONE)
    Order.objects.sealed_in(duel).update(withdrawn_at=timezone.now())
    for seat in duel.seats.all():
        put_draft_aside(seat, KeptDraft.Reason.UNDONE)


def _written_by_holders(step: Step) -> list[Order]:
    """A step's orders, but for those that nobody wrote and those of players who have left."""
    written = [Order.Source.PLAYER, Order.Source.DRAFT, Order.Source.STORYTELLER]
    orders = step.orders.filter(source__in=written, is_by_former_holder=False)
    return [order for order in orders.select_related("seat") if order.seat.has_person]

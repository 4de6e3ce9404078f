"""Plays a step once all of its orders are in."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from arbiter.duels import signals
from arbiter.duels.models import Duel, Order, Step
from arbiter.duels.selectors.listings import impartial_storytellers
from arbiter.duels.selectors.positions import latest_step, position_of
from arbiter.duels.services.deadlines import stop_clock
from arbiter.duels.services.locking import announce, locked, mark_changed
from arbiter.duels.services.recording import ask, begin_asking, record, show
from arbiter.duels.services.sealing import unseal
from rules.core import proof
from rules.core.events import Event, Part
from rules.core.referee import Entry
from rules.core.refusals import Refused


def resolve_step(*, duel_id: int) -> None:
    """Play the step whose orders are all in, store it and show it.

    Safe to call at any time and any number of times: the lock lets one caller find work.
    """
    with locked(duel_id) as duel:
        if duel.complete_at is None:
            return
        sealed = Order.objects.sealed_in(duel)
        orders = list(sealed.select_related("seat", "sealed_by").order_by("seat_id"))
        previous = latest_step(duel)
        contents = {order.seat.name: order.content for order in orders}
        duel.mix_seed()
        try:
            entry = duel.referee.step(position_of(duel, previous), contents, previous.number + 1)
        except Refused:
            _hand_back(duel, orders)
            return
        entry = replace(entry, events=[*_sources(orders), *entry.events])
        cause = proof.orders_cause({order.seat.name: order.commitment for order in orders})
        step = record(duel, entry, kind=Step.Kind.ORDERS, cause=cause, previous=previous)
        sealed.update(played_in=step)
        if _needs_review(duel, entry):
            ask(duel, ())
            stop_clock(duel)
            mark_changed(duel)
            announce(duel, signals.step_held)
        else:
            show(duel, [step], entry.position)


def _hand_back(duel: Duel, orders: Sequence[Order]) -> None:
    # A correction of the rules can outlaw a sealed order. The refusal would quote a secret.
    for order in orders:
        unseal(order, step=duel.next_step)
    duel.complete_at = None
    why = _("The rules could not play these orders. Please seal them again.")
    duel.notes.create(text=why)
    mark_changed(duel)
    begin_asking(duel, why=why, unsealed=[order.seat for order in orders])


def _sources(orders: Sequence[Order]) -> list[Event]:
    """An event for each order that was not sealed by its own player, saying who sealed it."""
    lines: dict[str, str] = {
        Order.Source.STORYTELLER: _("%(by)s entered %(seat)s's order for them."),
        Order.Source.DRAFT: _("%(seat)s missed the deadline, so their draft was played."),
        Order.Source.DEFAULT: _("%(seat)s missed the deadline, so the default was played."),
    }
    return [
        Event("source", line % {"seat": o.seat.name, "by": o.sealed_by}, Part.RULING, o.seat.name)
        for o in orders
        if (line := lines.get(o.source))
    ]


def _needs_review(duel: Duel, entry: Entry) -> bool:
    asks = any(event.part is Part.QUESTION and not event.secret for event in entry.events)
    # With every storyteller in the fight, nobody could ever release it.
    return (duel.holds_for_review or asks) and bool(impartial_storytellers(duel))

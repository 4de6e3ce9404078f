"""Bots fight the example duels on the spot, through the same services as anyone's orders."""

from random import Random

from arbiter.duels.models import Duel, Order
from arbiter.duels.selectors.desks import Desk
from arbiter.duels.services.resolving import resolve_step
from arbiter.duels.services.sealing import seal_order
from rules.core.bots import Level
from rules.core.trials import MOST_STEPS, bot

# Evenly matched bots often draw. With this seed, the duel that no dice decide has a winner.
SEED = 1


def fight(duel: Duel, *, steps: int = MOST_STEPS) -> None:
    """Play a duel to its end, or for a number of steps."""
    random = Random(SEED)
    for _ in range(steps):
        duel = Duel.objects.with_seats().get(pk=duel.pk)
        if not duel.is_asking:
            return
        for seat in duel.seats.all():
            if seat.is_asked:
                view = Desk(duel, seat).view
                order = bot(duel.game, Level.HARD)(view, seat.name, random)
                seal_order(seat=seat, step=duel.next_step, content=order, source=Order.Source.BOT)
        resolve_step(duel_id=duel.pk)

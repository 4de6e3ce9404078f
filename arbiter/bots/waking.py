"""Queueing the bots' tasks, so that duels take turns.

A duel queues only its first bot that owes an order, and that bot queues the next once it has
sealed. So a duel of 19 bots holds one place in the queue, as a duel of one does. A task that is
queued twice finds its order sealed, and queues nothing.
"""

from django.db.models import Exists, Min, OuterRef, QuerySet

from arbiter.duels.models import Duel, Order, Seat
from arbiter.queueing import queue_after_commit


def wake_next_bot(*, duel_id: int) -> None:
    for seat_id in next_bots(Seat.objects.filter(duel=duel_id)):
        queue_after_commit("arbiter.bots.tasks.play", seat_id)


def next_bots(seats: QuerySet[Seat]) -> list[int]:
    """The id of each duel's first seat, among these, whose bot owes an order."""
    owing = seats.exclude(bot="").filter(
        ~Exists(Order.objects.sealed().filter(seat=OuterRef("pk"))),
        is_asked=True,
        duel__status=Duel.Status.RUNNING,
    )
    return [row["first"] for row in owing.values("duel").annotate(first=Min("pk")).order_by()]

"""The queues of deliveries. Each destination has one, which one worker at a time sends in order.

A destination that is off still collects, to catch up once it is on again.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Step
from arbiter.forums.deliveries import alerts
from arbiter.forums.deliveries.sending import send
from arbiter.forums.models import Delivery, Destination
from arbiter.notices.models import Notice
from arbiter.queueing import queue_after_commit
from arbiter.story.models import Narration

CLAIM = timedelta(minutes=2)  # far longer than one request may take
LOG_KEPT = timedelta(days=90)


def queue_steps(*, duel: Duel, steps: Sequence[Step]) -> None:
    """Queue a delivery of each step to each of the chronicle's destinations.

    What was narrated while the duel was a challenge follows its first step.
    """
    for destination in _destinations_for(duel):
        opening = duel.narrations.all() if steps[0].number == 0 else ()
        deliveries = [
            *(Delivery(destination=destination, step=step) for step in steps),
            *(Delivery(destination=destination, narration=each) for each in opening),
        ]
        Delivery.objects.bulk_create(deliveries)
        _wake(destination.pk)


def queue_narration(*, narration: Narration) -> None:
    if narration.duel.has_begun:
        for destination in _destinations_for(narration.duel):
            destination.deliveries.create(narration=narration)
            _wake(destination.pk)


def queue_mention(*, notice: Notice, duel: Duel) -> None:
    """A player is pinged in one channel only: one where the duel has a thread, if any."""
    channels = [
        each
        for each in _destinations_for(duel)
        if each.is_active and each.kind == Destination.Kind.DISCORD
    ]
    if channels:
        channel = max(channels, key=lambda each: each.threads.filter(duel=duel).exists())
        channel.deliveries.create(notice=notice)
        _wake(channel.pk)


def queue_test(*, destination: Destination) -> None:
    if not _waiting(destination.pk).filter(step=None, narration=None, notice=None).exists():
        destination.threads.filter(duel=None).delete()  # so that it makes one, as a duel would
        destination.deliveries.create()
    resume(destination=destination)


def queue_again(*, delivery: Delivery) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(status=Delivery.Status.WAITING)
    alerts.retract_refusal(delivery)
    resume(destination=delivery.destination)


def skip(*, deliveries: QuerySet[Delivery]) -> None:
    """Leave out those of these deliveries that wait or have failed. They can be sent again."""
    unsent = deliveries.filter(status__in=[Delivery.Status.WAITING, Delivery.Status.FAILED])
    for delivery in unsent:
        alerts.retract_refusal(delivery)
        unsent.filter(pk=delivery.pk).update(
            status=Delivery.Status.SKIPPED, result=_("A storyteller left it out."), advice=""
        )


def resume(*, destination: Destination) -> None:
    """Switch a destination on, and try whatever waits for it at once."""
    row = Destination.objects.filter(pk=destination.pk)
    row.update(is_active=True, stopped_because="", advice="")
    alerts.retract_stop(destination)
    _waiting(destination.pk).update(failures=0, due_at=timezone.now())
    _wake(destination.pk)


def send_next(*, destination_id: int) -> None:
    """Send one message. The next gets a task of its own, so no queue keeps a worker to itself."""
    now = timezone.now()
    destination = Destination.objects.filter(pk=destination_id)
    # Of two workers that race, the conditional update lets one through.
    unclaimed = destination.filter(is_active=True).exclude(claimed_until__gt=now)
    if not unclaimed.update(claimed_until=now + CLAIM):
        return
    try:
        head = _waiting(destination_id).select_related("destination", "step__duel").first()
        if head and head.due_at <= now:
            send(head)
    finally:
        destination.update(claimed_until=None)
    if _due().filter(destination=destination_id).exists():
        _wake(destination_id)


def wake_overdue() -> None:
    """Queue a task for each destination whose next delivery is due.

    Retries live in the database, so they outlast the broker and the workers.
    """
    for destination_id in _due().values_list("destination", flat=True):
        _wake(destination_id)


def trim_log() -> None:
    Delivery.objects.filter(created_at__lt=timezone.now() - LOG_KEPT).delete()


def _destinations_for(duel: Duel) -> list[Destination]:
    destinations = Destination.objects.filter(chronicle=duel.chronicle_id)
    return [each for each in destinations if each.takes(duel)]


def _waiting(destination_id: int) -> QuerySet[Delivery]:
    waiting = Delivery.objects.filter(destination=destination_id, status=Delivery.Status.WAITING)
    return waiting.order_by("pk")


def _due() -> QuerySet[Delivery]:
    """The head of each queue, if its time has come."""
    waiting = Delivery.objects.filter(status=Delivery.Status.WAITING, destination__is_active=True)
    heads = waiting.order_by().values("destination").annotate(head=Min("pk")).values("head")
    return Delivery.objects.filter(pk__in=heads, due_at__lte=timezone.now())


def _wake(destination_id: int) -> None:
    queue_after_commit("arbiter.forums.tasks.deliver", destination_id)

"""Sending deliveries. Each destination has a queue, which one worker at a time sends in order."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Step
from arbiter.forums.deliveries.answers import Next, Result, attempt
from arbiter.forums.deliveries.requests import messages_of, request_for
from arbiter.forums.models import Delivery, Destination
from arbiter.queueing import queue_after_commit
from arbiter.story.models import Narration

RETRY_AFTER = [timedelta(seconds=each) for each in (10, 60, 300, 1_800, 7_200, 21_600)]
CLAIM = timedelta(minutes=2)  # far longer than one request may take
STALE_AFTER = timedelta(days=7)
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


def queue_test(*, destination: Destination) -> None:
    if not _waiting(destination.pk).filter(step=None, narration=None).exists():
        destination.deliveries.create()
    resume(destination=destination)


def queue_again(*, delivery: Delivery) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(status=Delivery.Status.WAITING)
    resume(destination=delivery.destination)


def resume(*, destination: Destination) -> None:
    """Switch a destination on, and try whatever waits for it at once."""
    Destination.objects.filter(pk=destination.pk).update(is_active=True, stopped_because="")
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
            _send(head)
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
    """A destination that stopped by itself still collects, to catch up once it is mended."""
    collecting = Q(is_active=True) | ~Q(stopped_because="")
    destinations = Destination.objects.filter(collecting, chronicle=duel.chronicle_id)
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


def _send(delivery: Delivery) -> None:
    if reason := _reason_to_skip(delivery):
        delivery.status, delivery.result = Delivery.Status.SKIPPED, reason
    else:
        first, *rest = delivery.unsent or messages_of(delivery)
        result = attempt(request_for(delivery, first))
        if result.next is Next.GO_ON:
            delivery.unsent, delivery.failures = rest, 0
        _note(delivery, result)
    # Not `save`: an author may have removed the narration meanwhile, and this row with it.
    changed = ("status", "result", "unsent", "failures", "due_at")
    Delivery.objects.filter(pk=delivery.pk).update(**{f: getattr(delivery, f) for f in changed})


def _reason_to_skip(delivery: Delivery) -> str:
    if delivery.narration and delivery.narration.is_hidden:
        return _("A storyteller has hidden it.")
    if delivery.duel and not delivery.destination.takes(delivery.duel):
        return _("The duel is no longer one that may be posted here.")
    if not delivery.result and timezone.now() - delivery.created_at > STALE_AFTER:
        return _("It waited more than a week for its first try.")
    return ""


def _note(delivery: Delivery, result: Result) -> None:
    delivery.result = result.words
    match result.next:
        case Next.GO_ON if not delivery.unsent:
            delivery.status = Delivery.Status.SENT
        case Next.DROP:
            delivery.status = Delivery.Status.FAILED
        case Next.WAIT:
            delivery.due_at = timezone.now() + timedelta(seconds=result.wait)
        case Next.RETRY if delivery.failures < len(RETRY_AFTER):
            delivery.due_at = timezone.now() + RETRY_AFTER[delivery.failures]
            delivery.failures += 1
        case Next.RETRY | Next.STOP:
            stopped = Destination.objects.filter(pk=delivery.destination_id)
            stopped.update(is_active=False, stopped_because=result.words)

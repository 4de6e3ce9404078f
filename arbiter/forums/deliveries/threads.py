"""Which thread or topic a delivery goes in."""

import re

from django.db.models import QuerySet

from arbiter.forums.models import Delivery, Thread

NUMBER = re.compile(r"[1-9][0-9]{0,19}")


def thread_of(delivery: Delivery) -> str:
    """The service's id for the duel's own thread, or nothing if it has none."""
    return _rows(delivery).values_list("number", flat=True).first() or ""


def remember_thread(delivery: Delivery, number: object) -> bool:
    """Keep the id of a thread that the service has just made, if it is an id."""
    if not NUMBER.fullmatch(str(number)):
        return False
    delivery.destination.threads.get_or_create(duel=delivery.duel, defaults={"number": number})
    return True


def forget_thread(delivery: Delivery) -> None:
    _rows(delivery).delete()


def _rows(delivery: Delivery) -> QuerySet[Thread]:
    return Thread.objects.filter(destination=delivery.destination_id, duel=delivery.duel)

"""The one place from which notices leave the site. Only what is still true does.

A channel is a function that sends one notice to its user, if they want it that way:

    @channel("email")
    def send_email(notice: Notice) -> None: ...

It raises `OSError` to be tried again. The other channels do not then send a second time.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from arbiter.notices.models import Notice

MAX_ATTEMPTS = 6
MAX_PER_SWEEP = 200

Channel = Callable[[Notice], None]

logger = logging.getLogger(__name__)
channels: dict[str, Channel] = {}


def channel(name: str) -> Callable[[Channel], Channel]:
    def register(send: Channel) -> Channel:
        channels[name] = send
        return send

    return register


def send_due_notices() -> None:
    """Hand each notice that is due to every channel, at most once."""
    due = Notice.objects.filter(send_at__lte=timezone.now()).order_by("send_at", "pk")
    down: set[str] = set()
    for pk, send_at in due.values_list("pk", "send_at")[:MAX_PER_SWEEP]:
        row = Notice.objects.filter(pk=pk)
        # Claimed before it is sent: a crash then loses one message, but never sends two.
        if not row.filter(send_at=send_at).update(send_at=None):
            continue
        # Read only now, since it may have changed while those before it were sent.
        if notice := row.still_true().filter(user__is_active=True).select_related("user").first():
            _send(notice, down)


def _send(notice: Notice, down: set[str]) -> None:
    """`down` gathers the channels that have failed in this sweep, which the rest do not try."""
    waiting = [name for name in channels if name not in notice.sent_by]
    has_failed = False
    for name in (name for name in waiting if name not in down):
        try:
            channels[name](notice)
        except OSError:
            logger.warning("A notice could not be sent by %s.", name, exc_info=True)
            down.add(name)
            has_failed = True
        else:
            notice.sent_by.append(name)
    attempts = notice.attempts + has_failed
    if down.intersection(waiting) and attempts < MAX_ATTEMPTS:
        retry = timezone.now() + timedelta(minutes=4**notice.attempts)
        row = Notice.objects.filter(pk=notice.pk)
        row.update(send_at=retry, sent_by=notice.sent_by, attempts=attempts)

"""The channel that sends notices by web push.

Each device's push waits in a row of its own, so that one push service that is down delays
nobody else's, and a second attempt reaches no device twice.
"""

import logging
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus

import msgspec
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from arbiter import outgoing
from arbiter.notices.models import Device, Kind, Notice, Push
from arbiter.notices.outbox import MAX_ATTEMPTS, MAX_PER_SWEEP, channel
from arbiter.notices.push import protocol
from arbiter.notices.push.services import site_key
from arbiter.notices.services import emailed_kinds

MAX_TEXT_LENGTH = 300  # characters, which keeps a push within its 4,096 bytes in any script
MAX_WAIT = timedelta(hours=12)  # at the service, for a device that is switched off
CALLS_TO_MOVE = {Kind.MOVE, Kind.REMINDER}
# The subscription has ended, or was made for another site's key.
GONE = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.FORBIDDEN}

logger = logging.getLogger(__name__)


@channel("push")
def queue_pushes(notice: Notice) -> None:
    pushes = [Push(notice=notice, device=device) for device in notice.user.devices.all()]
    Push.objects.bulk_create(pushes)


def send_due_pushes() -> None:
    due = Push.objects.filter(send_at__lte=timezone.now()).order_by("send_at", "pk")
    silent: set[int] = set()  # devices whose service failed in this sweep
    for pk, device_id in due.values_list("pk", "device")[:MAX_PER_SWEEP]:
        if device_id in silent:
            continue
        # Read only now, since it may have changed while those before it were sent.
        push = due.filter(pk=pk).select_related("notice__user", "device__session").first()
        if push and _claim(push):
            if _is_wanted(push) and not _send(push.notice, push.device):
                silent.add(device_id)
                if push.attempts + 1 < MAX_ATTEMPTS:
                    continue
            push.delete()


def _claim(push: Push) -> bool:
    """Put the push off until its next attempt. False if another worker has just done so."""
    retry = timezone.now() + timedelta(minutes=4**push.attempts)
    unclaimed = Push.objects.filter(pk=push.pk, attempts=push.attempts)
    return bool(unclaimed.update(send_at=retry, attempts=push.attempts + 1))


def _is_wanted(push: Push) -> bool:
    user, session = push.notice.user, push.device.session
    # A new password ends a login at once, but its row stays until that browser next calls.
    has_password = session.get_decoded().get(HASH_SESSION_KEY) == user.get_session_auth_hash()
    if not has_password or session.expire_date <= timezone.now():
        push.device.delete()
        return False
    is_news = Notice.objects.still_true().filter(pk=push.notice_id).exists()
    return is_news and user.is_active and push.notice.kind in emailed_kinds(user)


def _send(notice: Notice, device: Device) -> bool:
    """False if it is worth another attempt."""
    try:
        status = outgoing.post(_request(notice, device)).status
    except outgoing.Forbidden:
        status = HTTPStatus.FORBIDDEN
    except outgoing.Unreachable as error:
        logger.warning("A push could not be sent to %s. %s", device.service, error)
        return False
    if status in GONE:
        device.delete()
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("%s refused a push with status %s.", device.service, status)
    return status != HTTPStatus.TOO_MANY_REQUESTS and status < HTTPStatus.INTERNAL_SERVER_ERROR


def _request(notice: Notice, device: Device) -> outgoing.OutgoingRequest:
    is_call = notice.kind in CALLS_TO_MOVE
    # A duel's later call to move, or its result, replaces the earlier one wherever that waits.
    is_turn = notice.duel_id and (is_call or notice.kind == Kind.RESULT)
    subject = f"duel {notice.duel_id}" if is_turn else notice.key
    topic = salted_hmac("push topic", f"{device.pk} {subject}", algorithm="sha256").hexdigest()[:32]
    message = {
        "text": Truncator(notice.text).chars(MAX_TEXT_LENGTH),
        "url": notice.url + ("#desk" if is_call and "#" not in notice.url else ""),
        "tag": topic,
    }
    wait = min(MAX_WAIT, notice.due_at - timezone.now()) if notice.due_at else MAX_WAIT
    body = protocol.encrypt(
        msgspec.json.encode(message), public_key=device.public_key, secret=device.secret
    )
    signature = protocol.authorization(site_key(), endpoint=device.endpoint, contact=_contact())
    headers = {
        "Authorization": signature,
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int(wait.total_seconds()))),
        "Topic": topic,
        "Urgency": "high" if is_call else "normal",
    }
    return outgoing.OutgoingRequest(device.endpoint, body, headers)


def _contact() -> str:
    """Where a push service's staff can find the operator."""
    if settings.SITE_URL.startswith("https:"):
        return settings.SITE_URL
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"

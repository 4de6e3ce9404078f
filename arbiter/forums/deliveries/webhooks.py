"""What a signed webhook is sent. A program reads it, so it always has the site's addresses."""

import base64
import hmac
import json
import secrets
import time

from django.conf import settings
from django.utils.translation import gettext as _

from arbiter.duels.models import Step
from arbiter.forums import selectors
from arbiter.forums.deliveries.narration import narration_contents
from arbiter.forums.models import Delivery
from arbiter.forums.posts.document import Document, Paragraph, Span
from arbiter.forums.posts.formats import FORMATS
from arbiter.outgoing import OutgoingRequest
from rules.core.codec import Json, dump

KEY_PREFIX = "whsec_"


def new_signing_key() -> str:
    return KEY_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def messages_of(delivery: Delivery) -> list[Json]:
    if delivery.step:
        kind, (document, data) = "duel.step", _step_contents(delivery.step)
    elif delivery.narration:
        kind, (document, data) = "duel.narration", narration_contents(delivery.narration)
    else:
        words = _("Duel Arcane will post the duels of %(chronicle)s here.")
        line = [Span(words % {"chronicle": delivery.destination.chronicle})]
        kind, document, data = "test", [Paragraph(line)], {}
    [text] = FORMATS["text"].posts(document)
    at = (delivery.step or delivery.narration or delivery).created_at
    return [{"type": kind, "timestamp": at.isoformat(), "data": data | {"text": text}}]


def request_for(delivery: Delivery, message: Json) -> OutgoingRequest:
    destination, body = delivery.destination, json.dumps(message).encode()
    signature = _signature(f"msg_{delivery.pk}", body, destination.secret)
    return OutgoingRequest(destination.url, body, signature)


def _step_contents(step: Step) -> tuple[Document, Json]:
    duel = step.duel
    report = selectors.find_report(duel, step.number)
    links = selectors.links_of(duel, report, origin=settings.SITE_URL)
    data = {
        "duel": {"id": duel.pk, "title": str(duel), "system": duel.system, "url": links.page},
        "step": {
            "number": report.number,
            "title": report.title,
            "fingerprint": report.fingerprint,
            "events": report.events,
            "revealed": report.revelations,
            "seats": step.tally,
            "outcome": report.outcome,
            "card": links.card and links.card.url,
            "is_undone": report.is_undone,
            "undoes": step.undoes.number if step.undoes else None,
        },
    }
    return selectors.post_of_step(duel, report, origin=settings.SITE_URL), dump(data)


def _signature(name: str, body: bytes, key: str) -> dict[str, str]:
    """As the Standard Webhooks specification has it, so that its libraries can verify ours."""
    now = str(int(time.time()))
    signed = f"{name}.{now}.".encode() + body
    digest = hmac.digest(base64.b64decode(key.removeprefix(KEY_PREFIX)), signed, "sha256")
    signature = f"v1,{base64.b64encode(digest).decode()}"
    return {"Webhook-Id": name, "Webhook-Timestamp": now, "Webhook-Signature": signature}

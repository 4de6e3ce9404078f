"""What each kind of destination is sent."""

import base64
import hmac
import json
import re
import secrets
import time

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from arbiter.forums import selectors
from arbiter.forums.deliveries.narration import narration_contents
from arbiter.forums.deliveries.outgoing import OutgoingRequest
from arbiter.forums.models import Delivery, Destination
from arbiter.forums.posts.document import Document, Paragraph, Picture, Span
from arbiter.forums.posts.formats import FORMATS
from rules.core.codec import Json, dump

KEY_PREFIX = "whsec_"
# https://forum.example/t/the-slug/123, where the slug may be missing and a post's number may follow
TOPIC = re.compile(r"(?P<forum>[^?#]+?)/t/(?:(?!\d+(?:[/?#]|$))[^/]+/)?(?P<id>\d{1,18})(?:[/?#]|$)")


def new_signing_key() -> str:
    return KEY_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def messages_of(delivery: Delivery) -> list[Json]:
    """The JSON bodies that make up a delivery, in order."""
    document, data = _contents(delivery)
    match delivery.destination.kind:
        case Destination.Kind.DISCORD:
            return _for_discord(document)
        case Destination.Kind.DISCOURSE:
            return [{"raw": post} for post in FORMATS["discourse"].posts(document)]
    [text] = FORMATS["text"].posts(document)
    kind = "duel.step" if delivery.step else "duel.narration" if delivery.narration else "test"
    at = (delivery.step or delivery.narration or delivery).created_at
    return [{"type": kind, "timestamp": at.isoformat(), "data": data | {"text": text}}]


def request_for(delivery: Delivery, message: Json) -> OutgoingRequest:
    destination = delivery.destination
    match destination.kind:
        case Destination.Kind.DISCORD:
            # Without `wait`, Discord answers before it knows whether the message was saved.
            url = httpx.URL(destination.url).copy_set_param("wait", "true")
            return OutgoingRequest(str(url), _encode(message))
        case Destination.Kind.DISCOURSE:
            topic = TOPIC.match(destination.url)
            assert topic is not None
            return OutgoingRequest(
                f"{topic['forum']}/posts.json",
                _encode(message | {"topic_id": int(topic["id"])}),
                {"Api-Key": destination.secret, "Api-Username": destination.username},
            )
    body = _encode(message)
    return OutgoingRequest(
        destination.url, body, _signature(f"msg_{delivery.pk}", body, destination.secret)
    )


def _contents(delivery: Delivery) -> tuple[Document, Json]:
    if delivery.narration:
        return narration_contents(delivery.narration)
    if delivery.step is None:
        words = _("Duel Arcane will post the duels of %(chronicle)s here.")
        return [Paragraph([Span(words % {"chronicle": delivery.destination.chronicle})])], {}
    duel = delivery.step.duel
    report = selectors.find_report(duel, delivery.step.number)
    links = selectors.links_of(duel, report, origin=settings.SITE_URL)
    data = {
        "duel": {"id": duel.pk, "title": str(duel), "system": duel.system, "url": links.page},
        "step": {
            "number": report.number,
            "title": report.title,
            "fingerprint": report.fingerprint,
            "events": report.events,
            "revealed": report.revelations,
            "seats": delivery.step.tally,
            "outcome": report.outcome,
            "card": links.card and links.card.url,
        },
    }
    return selectors.post_of_step(duel, report, origin=settings.SITE_URL), dump(data)


def _for_discord(document: Document) -> list[Json]:
    posts = FORMATS["discord"].posts(document)
    messages: list[Json] = [{"content": post, "allowed_mentions": {"parse": []}} for post in posts]
    if cards := [{"image": {"url": each.url}} for each in document if isinstance(each, Picture)]:
        messages[-1]["embeds"] = cards
    return messages


def _signature(name: str, body: bytes, key: str) -> dict[str, str]:
    """As the Standard Webhooks specification has it, so that its libraries can verify ours."""
    now = str(int(time.time()))
    signed = f"{name}.{now}.".encode() + body
    digest = hmac.digest(base64.b64decode(key.removeprefix(KEY_PREFIX)), signed, "sha256")
    signature = f"v1,{base64.b64encode(digest).decode()}"
    return {"Webhook-Id": name, "Webhook-Timestamp": now, "Webhook-Signature": signature}


def _encode(message: Json) -> bytes:
    return json.dumps(message).encode()

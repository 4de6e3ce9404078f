"""Requests to a Discord webhook, and what its refusals teach about the channel."""

import hashlib
import json
import re
from importlib.metadata import version

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from arbiter.forums.cards.drawing import draw_card
from arbiter.forums.deliveries.contents import card_of
from arbiter.forums.deliveries.discord_messages import CARD
from arbiter.forums.deliveries.threads import forget_thread, thread_of
from arbiter.forums.models import Delivery, Destination
from arbiter.outgoing import OutgoingRequest
from arbiter.prose.characters import one_line
from rules.core.codec import Json

MAX_THREAD_NAME_LENGTH = 100
MAX_DESCRIPTION_LENGTH = 1_024
# Discord's error codes.
UNKNOWN_CHANNEL, NEEDS_A_THREAD, NOT_A_FORUM = 10_003, 220_001, 220_003


def opens_thread(delivery: Delivery) -> bool:
    return delivery.destination.is_forum_channel and not _thread_id(delivery)


def request_for(delivery: Delivery, message: Json) -> OutgoingRequest:
    # A copied address names no version, which means an old one that counts waits in milliseconds.
    url = httpx.URL(
        re.sub(r"/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", delivery.destination.url)
    )
    message = dict(message)
    if thread := _thread_id(delivery):
        url = url.copy_set_param("thread_id", thread)
    elif delivery.destination.is_forum_channel:
        name = one_line(str(delivery.duel or "")) or _("A test from Duel Arcane")
        message["thread_name"] = name[:MAX_THREAD_NAME_LENGTH]
    # Without `wait`, Discord answers before it knows whether the message was saved.
    url = url.copy_set_param("wait", "true")
    headers = {"User-Agent": f"DiscordBot ({settings.SITE_URL}, {version('duelarcane')})"}
    # Release 1.0 queued a card as an embed, which Discord refuses without a public address.
    if message.pop("embeds", None) or "attachments" in message:
        body, headers["Content-Type"] = _with_card(delivery, message)
        return OutgoingRequest(str(url), body, headers)
    return OutgoingRequest(str(url), json.dumps(message).encode(), headers)


def learn_from(delivery: Delivery, refusal: Json) -> bool:
    """Note what a refusal says of the channel. Returns whether to try the message again."""
    destination, code = delivery.destination, refusal.get("code")
    if code == (NOT_A_FORUM if destination.is_forum_channel else NEEDS_A_THREAD):
        row = Destination.objects.filter(pk=destination.pk)
        row.update(is_forum_channel=code == NEEDS_A_THREAD)
        return True
    if code == UNKNOWN_CHANNEL and destination.is_forum_channel and thread_of(delivery):
        forget_thread(delivery)  # it was deleted, so the duel gets another
        return True
    return False


def refuses_author(message: Json, refusal: Json) -> bool:
    errors = refusal.get("errors")
    return isinstance(errors, dict) and any(
        key in errors and key in message for key in ("username", "avatar_url")
    )


def _thread_id(delivery: Delivery) -> str:
    in_address: str = httpx.URL(delivery.destination.url).params.get("thread_id", "")
    return thread_of(delivery) or in_address


def _with_card(delivery: Delivery, message: Json) -> tuple[bytes, str]:
    """The message and its card as a form's body, and that body's content type."""
    card = card_of(delivery)
    attachment = CARD | {"description": card.alt[:MAX_DESCRIPTION_LENGTH]}
    payload = json.dumps(message | {"attachments": [attachment]})
    kind = f"multipart/form-data; boundary={hashlib.sha256(payload.encode()).hexdigest()}"
    form = httpx.Request(
        "POST",
        delivery.destination.url,
        headers={"Content-Type": kind},
        data={"payload_json": payload},
        files={"files[0]": (CARD["filename"], draw_card(card), "image/png")},
    )
    return form.read(), kind

"""Sending to groups of websockets, from code that is not itself a socket."""

from collections.abc import Iterable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.signing import Signer
from django.db import transaction

Message = dict[str, Any]


@async_to_sync
async def send(messages: Iterable[tuple[str, Message]]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    for group, message in messages:
        await layer.group_send(group, message)


def send_after_commit(group: str, message: Message) -> None:
    transaction.on_commit(lambda: send([(group, message)]), robust=True)


def nudge(topic: str) -> None:
    """Tell the pages that follow a topic, such as "tournament-7", to fetch themselves again."""
    send_after_commit(topic_group(topic), {"type": "topic.nudge"})


def topic_group(topic: str) -> str:
    return f"topic.{topic}"


def topic_signer() -> Signer:
    """The signer of a page's topic, so that only those who may see the page can follow it."""
    return Signer(salt="live topic")

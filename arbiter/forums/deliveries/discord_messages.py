"""A delivery as Discord messages: each character's words under their name, then the result."""

import re

from django.conf import settings

from arbiter.duels.models import Duel
from arbiter.forums.deliveries.contents import post_of
from arbiter.forums.models import Delivery
from arbiter.forums.posts.document import Document, Footer, Passage
from arbiter.forums.posts.formats import FORMATS
from arbiter.forums.posts.speakers import by_speaker
from arbiter.forums.public_address import may_link_to
from arbiter.prose.characters import one_line
from rules.core.codec import Json

CARD = {"id": "0", "filename": "card.png"}  # drawn only when its message is sent
MAX_USERNAME_LENGTH = 80
NO_PREVIEWS = 1 << 2  # the flag SUPPRESS_EMBEDS: a link to the duel would show a second card
HAIR_SPACE = "\u200a"
# Discord refuses these in a name, unless something comes between their letters.
RESERVED = re.compile(r"d(?=iscord)|c(?=lyde)|\be(?=veryone\b)|\bh(?=ere\b)|`(?=``)", re.IGNORECASE)


def messages_of(delivery: Delivery) -> list[Json]:
    portraits = _portraits(delivery.duel)
    messages: list[Json] = []
    for speaker, part in by_speaker(post_of(delivery)):
        if speaker:
            author = {"username": username_for(speaker), "avatar_url": portraits.get(speaker)}
            messages += _written(part, {key: value for key, value in author.items() if value})
        elif not all(isinstance(block, Footer) for block in part):
            messages += _written(part, {"flags": NO_PREVIEWS})
    if not delivery.narration:
        messages[-1]["attachments"] = [CARD]
    return messages


def username_for(name: str) -> str:
    return RESERVED.sub(rf"\g<0>{HAIR_SPACE}", one_line(name))[:MAX_USERNAME_LENGTH].strip()


def signed_instead(message: Json) -> list[Json]:
    """For a message whose name or portrait Discord refuses: the name as text, then the message."""
    rest = {key: value for key, value in message.items() if key not in ("username", "avatar_url")}
    return [*_written([Passage((), message.get("username", "")).byline], {}), rest]


def _written(document: Document, fields: Json) -> list[Json]:
    return [
        {"content": post, "allowed_mentions": {"parse": []}, **fields}
        for post in FORMATS["discord"].posts(document)
    ]


def _portraits(duel: Duel | None) -> dict[str, str]:
    """Discord fetches a portrait itself, so it needs a public address."""
    if duel is None or not may_link_to(settings.SITE_URL):
        return {}
    return {
        seat.name: settings.SITE_URL + seat.sheet.portrait_url
        for seat in duel.seats.select_related("sheet")
        if seat.sheet and seat.sheet.portrait_url
    }

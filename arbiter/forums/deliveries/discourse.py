"""What Discourse is sent: replies in one topic, or a topic for each duel in a category."""

import json
import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from arbiter.forums.deliveries.contents import post_of
from arbiter.forums.deliveries.threads import thread_of
from arbiter.forums.models import Delivery
from arbiter.forums.posts.document import Document, Footer, Paragraph, Span
from arbiter.forums.posts.formats import FORMATS
from arbiter.outgoing import OutgoingRequest
from arbiter.prose.characters import one_line
from rules.core.codec import Json

# https://forum.example/t/the-slug/123, where the slug may be missing and a post's number may follow
TOPIC = re.compile(r"(?P<forum>[^?#]+?)/t/(?:(?!\d+(?:[/?#]|$))[^/]+/)?(?P<id>\d{1,18})(?:[/?#]|$)")
# https://forum.example/c/games/duels/5
CATEGORY = re.compile(r"(?P<forum>[^?#]+?)/c/(?:[^/?#]+/){0,3}(?P<id>\d{1,18})(?:[/?#]|$)")
POSTS_IN_A_TEST = 4  # one more than Discourse usually takes in a row from an ordinary user


@dataclass(frozen=True, slots=True)
class Place:
    forum: str
    topic: int | None = None
    category: int | None = None


def place_at(url: str) -> Place | None:
    if topic := TOPIC.match(url):
        return Place(topic["forum"], topic=int(topic["id"]))
    category = CATEGORY.match(url)
    return Place(category["forum"], category=int(category["id"])) if category else None


def messages_of(delivery: Delivery) -> list[Json]:
    document = post_of(delivery)
    documents = [document] if delivery.duel else [document, *_test_replies(document)]
    return [{"raw": post} for each in documents for post in FORMATS["discourse"].posts(each)]


def opens_thread(delivery: Delivery) -> bool:
    return _place_of(delivery).topic is None and not thread_of(delivery)


def request_for(delivery: Delivery, message: Json) -> OutgoingRequest:
    destination, place = delivery.destination, _place_of(delivery)
    where: Json
    if topic := thread_of(delivery) or place.topic:
        where = {"topic_id": int(topic)}
    else:
        where = {"category": place.category, "title": _title(delivery)}
    return OutgoingRequest(
        f"{place.forum}/posts.json",
        json.dumps(message | where).encode(),
        {"Api-Key": destination.secret, "Api-Username": destination.username},
    )


def _place_of(delivery: Delivery) -> Place:
    place = place_at(delivery.destination.url)
    assert place is not None  # the form takes no other address
    return place


def _title(delivery: Delivery) -> str:
    """A new topic's title. It is numbered, since Discourse refuses a short or repeated one."""
    if duel := delivery.duel:
        words = {"title": one_line(str(duel)), "number": duel.pk}
        return _("%(title)s (Duel Arcane, duel %(number)d)") % words
    return _("A test from Duel Arcane, number %(number)d") % {"number": delivery.pk}


def _test_replies(test: Document) -> list[Document]:
    """The replies of a test. Each has the links of a real post, which Discourse also counts."""
    heading, footers = test[0], [block for block in test if isinstance(block, Footer)]
    words = _("Post %(number)d of %(total)d, to see that this user may post round after round.")
    return [
        [heading, Paragraph([Span(words % {"number": n, "total": POSTS_IN_A_TEST})]), *footers]
        for n in range(2, POSTS_IN_A_TEST + 1)
    ]

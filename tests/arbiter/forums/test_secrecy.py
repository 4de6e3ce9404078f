"""Twin duels that differ in one secret must look the same in everything that leaves the site."""

from types import SimpleNamespace

import pytest
import time_machine
from django.core.cache import caches
from django.db import transaction

from arbiter.duels.models import Duel
from arbiter.forums import tasks
from arbiter.forums.models import Destination
from arbiter.forums.posts.formats import FORMATS
from arbiter.notices.services import MOVE_DELAY
from rules.core import proof
from tests.arbiter.forums.mentioning import link_discord, send_notices
from tests.arbiter.forums.mocks import destination_at
from tests.cast import client_of, duel_between, play, seal

TWIN = 4242
PAGES = [
    *(f"/duels/{TWIN}/{at}post/?format={name}" for name in FORMATS for at in ("", "steps/1/")),
    *(f"/duels/{TWIN}/{each}" for each in ("card.png", "banner.png", "feed.atom")),
    *(f"/duels/{TWIN}/steps/{number}/card.png" for number in (1, 2)),
    *(f"/embed/duels/{TWIN}/{step}" for step in ("", "1/", "2/")),
    *(f"/embed/{TWIN}{step}/" for step in ("", "_1")),
    f"/duels/{TWIN}/post/?step=1",
    f"/oembed?url=http://testserver/duels/{TWIN}/",
]


def sealed_order(duel, secret):
    play(duel, Ada="rest", Bram="rest")
    seal(duel, "Ada", {"move": "strike" if secret else "guard", "prose": secret})


def whisper_or_none(duel, secret):
    play(duel, Ada={"move": "strike", "whisper": secret}, Bram="rest")


def round_held_for_review(duel, secret):
    play(duel, Ada="rest", Bram="rest")
    Duel.objects.update(holds_for_review=True)
    play(duel, Ada={"move": "strike" if secret else "guard", "prose": secret}, Bram="rest")


@pytest.fixture
def outputs(
    chronicle, storyteller, ada, bram, mock, monkeypatch, django_capture_on_commit_callbacks
):
    """Plays a scene, gathers all that Bram and the destinations get, and takes it back."""
    # A salted commitment differs between any two orders, and the fingerprints follow from it.
    monkeypatch.setattr(proof, "orders_cause", lambda commitments: {})
    for kind in Destination.Kind.values:
        destination_at(mock, chronicle, kind)
    destination_at(mock, chronicle, url=f"{mock.url}/api/webhooks/2/forum", is_forum_channel=True)
    destination_at(mock, chronicle, "discourse", url=f"{mock.url}/g/c/duels/5")
    mock.service = SimpleNamespace(answer=lambda request: (200, {"channel_id": 3, "topic_id": 3}))
    link_discord(ada, "111")
    link_discord(bram, "222")
    foe = client_of(bram)

    def gather(scene, secret):
        for cache in caches.all():  # or a twin could get what was rendered for the last
            cache.clear()
        mock.received.clear()
        with time_machine.travel(chronicle.created_at, tick=False), transaction.atomic():
            scene(duel_between(chronicle, ada, bram, id=TWIN, server_seed="twin"), secret)
            send_notices()
            later = time_machine.travel(chronicle.created_at + MOVE_DELAY, tick=False)
            with later, django_capture_on_commit_callbacks(execute=True):
                tasks.wake_deliveries()
            seen = {}
            for page in [*PAGES, f"/chronicles/{chronicle.pk}/feed.atom"]:
                answer = foe.get(page, headers={"HX-Request": "true"})
                seen[page] = (answer.status_code, answer.content, answer.get("ETag"))
            for each in mock.received:
                seen.setdefault(each.path, []).append(each.body)
            transaction.set_rollback(True)
        return seen

    return gather


@pytest.mark.parametrize("scene", [sealed_order, whisper_or_none, round_held_for_review])
def test_twins_give_identical_posts_images_feeds_widgets_and_deliveries(scene, outputs):
    one, other = outputs(scene, "nightjar"), outputs(scene, "")

    assert one == other
    assert len(mock_paths(one)) == len(Destination.Kind) + 3  # a category, a forum and its thread
    assert ("<@222>" in str(one)) == (scene is not round_held_for_review)
    assert [page for page in PAGES if one[page][0] != 200 and "/2/" not in page] == []


def test_twins_do_differ_once_the_secret_is_out(outputs):
    def heard(duel, secret):
        whisper_or_none(duel, secret)
        play(duel, Ada="rest", Bram="rest")

    one, other = outputs(heard, "nightjar"), outputs(heard, "")

    telling = [f"/duels/{TWIN}/post/?format={name}" for name in FORMATS]
    telling += [f"/duels/{TWIN}/feed.atom", f"/embed/duels/{TWIN}/", *mock_paths(one)]
    telling.remove("/api/v10/webhooks/2/forum?wait=true")  # it only opened the thread
    assert [page for page in telling if one[page] == other[page]] == []


def mock_paths(seen):
    return [path for path, value in seen.items() if isinstance(value, list)]

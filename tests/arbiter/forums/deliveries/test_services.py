import base64
import hmac
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from arbiter.duels.models import Duel
from arbiter.duels.services.ruling import release_held_steps
from arbiter.forums import tasks
from arbiter.forums.deliveries import sending, services
from arbiter.forums.models import Delivery, Destination
from tests.arbiter.forums.mocks import destination_at
from tests.cast import play


def titles(mock):
    return [each.json["content"].splitlines()[0].rpartition("· ")[2] for each in mock.received]


def log():
    return list(Delivery.objects.order_by("pk").values_list("status", flat=True))


def test_discord_gets_each_round_as_it_is_played(duel, mock, django_capture_on_commit_callbacks):
    destination_at(mock, duel.chronicle)

    with django_capture_on_commit_callbacks(execute=True):
        play(duel, Ada={"move": "strike", "prose": "@everyone"}, Bram="rest")

    _heading, sent, result = mock.received
    assert sent.path == "/api/v10/webhooks/1/token?thread_id=9&wait=true"
    assert sent.json["allowed_mentions"] == {"parse": []}
    assert sent.json["content"] == "@\u200beveryone"
    assert result.parts["files[0]"].get_content_type() == "image/png"
    assert log() == ["sent"]


def test_discourse_gets_a_reply_in_its_topic(duel, mock, after):
    destination_at(mock, duel.chronicle, "discourse")
    play(duel, Ada="strike", Bram="rest")

    after()

    [sent] = mock.received
    assert (sent.path, sent.json["topic_id"]) == ("/f/posts.json", 42)
    assert (sent.headers["Api-Key"], sent.headers["Api-Username"]) == ("k3y", "ref")
    assert "| Duelist | Ada | Bram |" in sent.json["raw"]


def test_a_webhook_is_signed_and_keeps_its_id_on_a_retry(duel, mock, after):
    destination_at(mock, duel.chronicle, "webhook")
    mock.will_answer(503)
    play(duel, Ada="strike", Bram="rest")

    after()
    after(11)

    first, sent = mock.received
    signed = "{Webhook-Id}.{Webhook-Timestamp}.".format_map(sent.headers).encode() + sent.body
    expected = base64.b64encode(hmac.digest(b"signing key", signed, "sha256")).decode()
    assert sent.headers["Webhook-Signature"] == f"v1,{expected}"
    assert sent.headers["Webhook-Id"] == first.headers["Webhook-Id"]
    assert sent.json["type"] == "duel.step"
    assert sent.json["data"]["step"]["seats"]["Bram"] == {"hearts": 2}


def test_a_later_round_waits_behind_one_that_failed(duel, mock, after):
    destination_at(mock, duel.chronicle)
    mock.will_answer(500)
    play(duel, Ada="rest", Bram="rest")
    after()
    play(duel, Ada="rest", Bram="rest")

    after(5)
    assert titles(mock) == ["Round 1"]
    after(11)
    assert titles(mock) == ["Round 1", "Round 1", "Round 2"]


def test_a_long_post_goes_on_from_the_part_that_was_slowed_down(duel, mock, after):
    destination_at(mock, duel.chronicle)
    mock.will_answer(200)
    mock.will_answer(429, b'{"retry_after": 40.5}')
    play(duel, Ada={"move": "rest", "prose": "word " * 1_000}, Bram="rest")

    after()
    after(39)
    assert len(mock.received) == 2
    after(42)

    del mock.received[1]
    assert sum(each.json["content"].count("word") for each in mock.received) == 1_000
    assert log() == ["sent"]


@pytest.mark.parametrize("status", [301, 403, 404])
def test_a_destination_that_is_gone_is_left_alone_until_it_is_mended(status, duel, mock, after):
    destination = destination_at(mock, duel.chronicle)
    mock.will_answer(status)
    play(duel, Ada="rest", Bram="rest")
    after()
    play(duel, Ada="rest", Bram="rest")
    after(9_999)

    destination.refresh_from_db()
    assert (len(mock.received), destination.is_active) == (1, False)
    assert str(status) in destination.stopped_because

    services.resume(destination=destination)
    after()
    assert titles(mock) == ["Round 1", "Round 1", "Round 2"]


def test_a_destination_that_keeps_failing_stops(duel, mock, after):
    destination_at(mock, duel.chronicle)
    play(duel, Ada="rest", Bram="rest")

    for day in range(9):
        mock.will_answer(502)
        after(day * 86_400)

    assert len(mock.received) == 1 + len(sending.RETRY_AFTER)
    assert Destination.objects.get().stopped_because == "HTTP 502"


def test_a_post_that_is_refused_is_logged_and_the_next_goes_out(duel, mock, after):
    destination_at(mock, duel.chronicle, "discourse")
    mock.will_answer(422, b'{"errors": ["Body is too similar"]}')
    play(duel, Ada="rest", Bram="rest")
    play(duel, Ada="rest", Bram="rest")

    after()

    assert log() == ["failed", "sent"]
    assert Delivery.objects.get(status="failed").result == "HTTP 422: Body is too similar"


def test_a_private_network_is_not_posted_to_unless_allowed(duel, mock, after, settings):
    destination_at(mock, duel.chronicle)
    settings.WEBHOOK_ALLOWED_NETWORKS = []
    play(duel, Ada="rest", Bram="rest")

    after()

    assert mock.received == []
    assert "private network" in Destination.objects.get().stopped_because


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
@pytest.mark.parametrize("chosen", ["unlisted", "private"])
def test_a_hidden_duel_is_posted_only_by_choice(visibility, chosen, duel, mock, after):
    destination_at(mock, duel.chronicle, **{f"takes_{chosen}": True})
    Duel.objects.update(visibility=visibility)
    play(duel, Ada="rest", Bram="rest")

    after()

    assert len(mock.received) == (visibility == chosen)


def test_a_duel_made_private_while_its_post_waits_is_not_posted(duel, mock, after):
    destination_at(mock, duel.chronicle)
    play(duel, Ada="rest", Bram="rest")
    Duel.objects.update(visibility="private")

    after()

    assert (mock.received, log()) == ([], ["skipped"])


def test_a_round_held_for_review_is_posted_on_its_release(duel, mock, after):
    destination_at(mock, duel.chronicle)
    Duel.objects.update(holds_for_review=True)
    play(duel, Ada="rest", Bram="rest")
    after()
    assert mock.received == []

    release_held_steps(duel=duel)
    after()
    assert titles(mock) == ["Round 1"]


def test_a_queue_is_left_to_the_worker_that_claimed_it_until_the_claim_lapses(duel, mock, after):
    destination_at(mock, duel.chronicle, claimed_until=timezone.now() + services.CLAIM)
    play(duel, Ada="rest", Bram="rest")

    after()
    assert mock.received == []
    after(services.CLAIM.seconds + 1)
    assert titles(mock) == ["Round 1"]


def test_another_chronicles_destination_hears_nothing(duel, stranger, mock):
    destination_at(mock, stranger.memberships.get().chronicle)

    play(duel, Ada="rest", Bram="rest")

    assert log() == []


def test_old_lines_of_the_log_are_trimmed(chronicle, mock):
    destination = destination_at(mock, chronicle)
    with time_machine.travel(timezone.now() - services.LOG_KEPT - timedelta(days=1)):
        destination.deliveries.create(status="failed")
    destination.deliveries.create(status="sent")

    tasks.trim_delivery_log()

    assert log() == ["sent"]


def test_deliveries_stay_off_the_queue_that_resolves_rounds():
    assert tasks.deliver.app.amqp.router.route({}, tasks.deliver.name)["queue"].name == "slow"

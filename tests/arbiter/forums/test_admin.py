import pytest
from django.urls import reverse

from arbiter.forums.models import Delivery, Destination
from tests.arbiter.forums.mocks import destination_at
from tests.cast import client_of

ADD = "/panel/forums/destination/add/"
LOG = "/panel/forums/delivery/"


def change(destination):
    return reverse("admin:forums_destination_change", args=[destination.pk])


@pytest.fixture
def panel(storyteller):
    return client_of(storyteller)


@pytest.fixture
def add(panel, chronicle):
    return lambda **typed: panel.post(ADD, {"chronicle": chronicle.pk, "name": "Out", **typed})


def test_a_webhook_is_given_a_signing_key(add, panel, mock):
    add(kind="webhook", url=mock.url)

    destination = Destination.objects.get()
    assert destination.secret.startswith("whsec_")
    assert destination.secret in panel.get(change(destination)).text
    assert not destination.takes_private


def test_a_discourse_key_is_kept_but_never_shown_or_sent_elsewhere(panel, chronicle, mock):
    destination = destination_at(mock, chronicle, "discourse")
    typed = {"name": "Out", "username": "@ref"}

    assert "k3y" not in panel.get(change(destination)).text
    moved = panel.post(change(destination), typed | {"url": f"{mock.url}/elsewhere/t/43"})
    assert "Enter an API key of this forum." in moved.text
    panel.post(change(destination), typed | {"url": f"{mock.url}/f/t/43"})
    destination.refresh_from_db()
    assert (destination.url[-5:], destination.secret) == ("/t/43", "k3y")


@pytest.mark.parametrize(
    ("kind", "url", "complaint"),
    [
        ("discord", "http://127.0.0.1:{port}/", "private network"),
        ("webhook", "ftp://127.0.0.1:{port}/", "Enter a valid URL"),
        ("discourse", "https://forum.test/latest", "Paste a topic’s address"),
    ],
)
def test_an_address_that_cannot_work_is_refused(kind, url, complaint, add, mock, settings):
    settings.WEBHOOK_ALLOWED_NETWORKS = []

    assert complaint in add(kind=kind, url=url.format(port=mock.server_port)).text
    assert not Destination.objects.exists()


def test_a_test_message_is_sent_and_logged_and_can_be_sent_again(
    panel, chronicle, mock, django_capture_on_commit_callbacks
):
    address = change(destination_at(mock, chronicle)).replace("change", "test")

    assert panel.get(address).status_code == 200
    assert not Delivery.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        panel.post(address)
    assert "The Academy" in mock.received[0].json["content"]
    assert "HTTP 200" in panel.get(LOG).text
    with django_capture_on_commit_callbacks(execute=True):
        panel.post(LOG, {"action": "send_again", "_selected_action": Delivery.objects.get().pk})
    assert len(mock.received) == 2 * 4  # a heading, two characters and the result


def test_a_destination_that_stopped_is_on_the_dashboard(panel, chronicle, mock):
    destination_at(mock, chronicle, is_active=False, stopped_because="HTTP 404: Unknown Webhook")

    assert "Unknown Webhook" in panel.get("/panel/").text


def test_a_destination_is_deleted_with_its_log(panel, chronicle, mock):
    destination = destination_at(mock, chronicle)
    destination.deliveries.create()

    panel.post(change(destination).replace("change", "delete"), {"post": "yes"})

    assert not Delivery.objects.exists()


def test_another_chronicles_storyteller_sees_none_of_it(stranger, chronicle, mock):
    destination = destination_at(mock, chronicle)
    destination.deliveries.create(result="HTTP 418")
    outsider = client_of(stranger)

    assert outsider.get(change(destination)).status_code == 404
    assert outsider.post(change(destination).replace("change", "test")).status_code == 404
    assert "HTTP 418" not in outsider.get(LOG).text

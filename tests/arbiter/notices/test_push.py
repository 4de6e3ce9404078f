from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.utils import timezone
from PIL import Image

from arbiter.archives.deleting import delete_account
from arbiter.archives.personal import data_of
from arbiter.notices.models import Device, Kind, Push
from arbiter.notices.outbox import MAX_ATTEMPTS
from arbiter.notices.push.services import MAX_DEVICES
from arbiter.notices.services import choose_emails, notify
from arbiter.notices.tasks import send_notices
from tests.cast import client_of, play, seal
from tests.push_service import push_service
from tests.twins import twins

__all__ = ["push_service"]


@pytest.fixture
def turn_on(push_service):
    """Log in on a new device, and turn push on there."""

    def turn_on(user, name="phone", **changes):
        client = client_of(user)
        key = client.get("/accounts/notices/").context["push_key"]
        client.post("/accounts/notices/push/", push_service.subscription(name, key) | changes)
        return client

    return turn_on


@pytest.fixture
def pushed(push_service, time_machine):
    """The pushes that arrive by some minutes from now."""

    def pushed(minutes=5):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes), tick=False)
        push_service.received.clear()
        send_notices()
        return list(push_service.received)

    return pushed


def tell(user, text="News", **more):
    notify([user], Kind.CHALLENGE, text[:50], text, "/", **more)


def test_your_move_arrives_once_and_leads_to_the_editor(duel, ada, bram, turn_on, pushed):
    turn_on(ada, "ada")
    turn_on(bram, "bram")
    seal(duel, "Bram", {"move": "rest", "prose": "A secret."})

    (push,) = pushed()

    assert (push["to"], push["url"]) == ("ada", f"/duels/{duel.pk}/#desk")
    assert push["text"] == ada.notices.get(kind=Kind.MOVE).text
    assert pushed() == []


def test_twin_duels_send_the_same_pushes(duel, bram, turn_on, push_service):
    turn_on(bram)

    def act(secret):
        push_service.received.clear()
        play(duel, Ada={"move": "rest", "whisper": secret}, Bram="rest")
        bram.notices.update(send_at=timezone.now())
        send_notices()

    def observe():
        return {push["url"]: push["text"] + push["tag"] for push in push_service.received}

    one, other = twins(duel, ["north", ""], act, observe)

    assert one == other != {}


def test_a_player_whom_nothing_reaches_is_offered_push_once_they_have_sealed(duel, ada, turn_on):
    def is_offered():
        return "Be told on your phone" in client_of(ada).get(duel.get_absolute_url()).text

    seal(duel, "Ada", {"move": "rest"})
    assert not is_offered(), "she has an email address"
    ada.email = ""
    ada.save()
    assert is_offered()
    turn_on(ada)
    assert not is_offered()


def test_the_next_call_to_move_replaces_the_last(duel, ada, turn_on, pushed):
    turn_on(ada)
    (first,) = pushed()
    play(duel, Ada="rest", Bram="rest")

    assert [push["tag"] for push in pushed()] == [first["tag"]]


def test_it_follows_the_same_choices_as_email(ada, turn_on, pushed):
    turn_on(ada)
    choose_emails(user=ada, kinds=[Kind.MOVE])
    tell(ada)

    assert pushed() == []


def test_a_long_text_fits_and_waits_no_longer_than_its_deadline(ada, turn_on, pushed):
    turn_on(ada)
    tell(ada, "🜁" * 5000, due_at=timezone.now() + timedelta(minutes=15))

    (push,) = pushed()

    assert push["text"].endswith("🜁…")
    assert 0 < push["ttl"] <= 10 * 60


def test_a_service_that_is_down_is_tried_again_and_delays_no_other(
    ada, turn_on, pushed, push_service
):
    turn_on(ada, "phone")
    turn_on(ada, "laptop")
    push_service.statuses["phone"] = 503
    tell(ada)
    assert [push["to"] for push in pushed()] == ["laptop"]

    push_service.statuses.clear()

    assert [push["to"] for push in pushed()] == ["phone"]


def test_a_second_attempt_is_dropped_once_it_is_untrue(duel, ada, turn_on, pushed, push_service):
    turn_on(ada)
    push_service.statuses["phone"] = 429
    pushed()
    assert Push.objects.exists()

    push_service.statuses.clear()
    seal(duel, "Ada", {"move": "rest"})

    assert (pushed(), Push.objects.count()) == ([], 0)


def test_attempts_come_to_an_end(ada, turn_on, pushed, push_service):
    turn_on(ada)
    push_service.statuses["phone"] = 500
    tell(ada)
    for _ in range(MAX_ATTEMPTS):
        pushed(minutes=24 * 60)

    assert (Push.objects.count(), Device.objects.count()) == (0, 1)


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_dead_subscription_is_dropped(ada, turn_on, pushed, push_service, status):
    turn_on(ada)
    push_service.statuses["phone"] = status
    tell(ada)
    pushed()

    assert not Device.objects.exists()


def test_a_private_address_gets_nothing(ada, turn_on, pushed, settings):
    turn_on(ada)
    settings.WEBHOOK_ALLOWED_NETWORKS = []
    tell(ada)

    assert (pushed(), Device.objects.count()) == ([], 0)


def test_logging_out_ends_it_on_that_device_alone(ada, turn_on, pushed):
    turn_on(ada, "laptop")
    turn_on(ada, "phone").post("/accounts/logout/")
    tell(ada)

    assert [push["to"] for push in pushed()] == ["laptop"]


def test_a_new_password_ends_it(ada, turn_on, pushed):
    turn_on(ada)
    ada.set_password("moth and lantern")
    ada.save()
    tell(ada)

    assert (pushed(), Device.objects.count()) == ([], 0)


def test_it_ends_with_a_login_that_runs_out(ada, turn_on, pushed):
    turn_on(ada)
    tell(ada)

    assert (pushed(minutes=91 * 24 * 60), Device.objects.count()) == ([], 0)


def test_only_its_user_turns_a_device_off(ada, bram, turn_on):
    turn_on(ada)
    off = f"/accounts/notices/push/{ada.devices.get().pk}/off/"

    client_of(bram).post(off)
    assert off in client_of(ada).get("/accounts/notices/").text
    client_of(ada).post(off)

    assert not Device.objects.exists()


def test_a_browser_serves_one_login_and_a_user_has_few_devices(ada, bram, turn_on):
    turn_on(bram, "0")
    for number in range(MAX_DEVICES + 1):
        turn_on(ada, str(number))

    assert (bram.devices.count(), ada.devices.count()) == (0, MAX_DEVICES)


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "not an address"},
        {"endpoint": "https://"},
        {"endpoint": "https://push.invalid:99999/"},
        {"endpoint": "https://push.invalid/" + "x" * 3000},
        {"public_key": "AAAA"},
        {"secret": "é"},
        {"secret": ""},
    ],
)
def test_a_malformed_subscription_is_refused(ada, turn_on, wrong):
    assert "cannot be used" in turn_on(ada, **wrong).get("/accounts/notices/").text
    assert not Device.objects.exists()


def test_devices_are_exported_without_their_keys_and_deleted(ada, turn_on):
    turn_on(ada)
    device = ada.devices.get()

    assert data_of(ada)["devices"] == [{"service": "127.0.0.1", "created_at": device.created_at}]
    delete_account(user=ada)
    assert not Device.objects.exists()


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(db, client):
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/").text
    icons = client.get("/manifest.webmanifest").json()["icons"]

    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(finders.find("img/" + icon["src"].rpartition("/")[2])) as image:
            assert "{}x{}".format(*image.size) == icon["sizes"]


@pytest.mark.slow
def test_a_restored_site_pushes_with_the_same_key(transactional_db, ada, turn_on, pushed, tmp_path):
    turn_on(ada)
    call_command("backup", tmp_path / "backup.zip")
    call_command("flush", interactive=False)
    call_command("restore", tmp_path / "backup.zip")
    tell(ada)

    assert [push["text"] for push in pushed()] == ["News"]

"""Logging in through a provider, and push, on a phone and under the site's policy."""

import json
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from arbiter.accounts.models import User
from arbiter.accounts.selectors import discord_id_to_mention
from arbiter.notices.push.protocol import public_text
from arbiter.notices.push.services import site_key
from arbiter.notices.tasks import send_notices
from tests.browser.conftest import PATIENCE
from tests.provider import DISCORD_ID, provider
from tests.push_service import push_service

__all__ = ["provider", "push_service"]

# Chromium can subscribe only at its maker's service, so it is handed the mock's subscription.
SUBSCRIBE_AT_THE_MOCK = """({ endpoint, public_key, secret }) => {
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async () => ({
    toJSON: () => ({ endpoint, keys: { p256dh: public_key, auth: secret } }),
  });
}"""
SHOWN = """async () => {
  for (let tries = 0; tries < 100; tries++) {
    const [shown] = await registration.getNotifications();
    if (shown) return shown.body;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""
# Only a real tap may open a window, so this one reports which it would open.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = () => {};
    dispatchEvent(tap);
  });
}"""


def test_a_newcomer_signs_up_through_a_provider_and_links_discord(provider, visit):
    page = visit("/accounts/login/?next=/accounts/linked/", phone=True)
    page.get_by_role("button", name="Continue with Lantern").click()
    page.get_by_role("link", name="Allow").click()
    expect(page.get_by_label("Username")).to_have_value("nyx")
    page.get_by_role("button", name="Sign up").click()

    page.get_by_role("button", name="Link Discord").click()
    page.get_by_role("link", name="Allow").click()
    page.get_by_label("Mention me on Discord").check()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    assert discord_id_to_mention(User.objects.get(username="nyx")) == DISCORD_ID


def test_your_move_is_shown_and_a_tap_opens_the_editor(push_service, visit, site, duel, ada):
    page = visit("/accounts/notices/", ada, phone=True, permissions=["notifications"])
    devtools = page.context.new_cdp_session(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    registrations = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    subscription = push_service.subscription("phone", public_text(site_key()))
    page.evaluate(SUBSCRIBE_AT_THE_MOCK, subscription)
    page.get_by_role("button", name="Notify me on this device").click()
    expect(page.get_by_role("button", name="Turn off")).to_be_visible()

    ada.notices.update(send_at=timezone.now() - timedelta(seconds=1))
    send_notices.delay()
    assert push_service.has_received.wait(PATIENCE / 1000)
    (push,) = push_service.received
    target = {"origin": site, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(push)})

    (worker,) = page.context.service_workers
    assert worker.evaluate(SHOWN).startswith("Your move in")
    page.goto(worker.evaluate(TAP))
    expect(page.locator("#desk")).to_be_in_viewport()
    assert page.evaluate("caches.keys()") == []

"""Chromium on the real site. Arrange things through the ORM and the services, then `visit`."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import AsyncToSync
from django.conf import settings
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from rig.chromium import chromium_options
from rig.services import NotInstalled
from tests.cast import client_of

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 15_000  # milliseconds


@pytest.fixture(scope="package")
def browser():
    try:
        options = chromium_options()
    except NotInstalled as error:
        pytest.skip(str(error))
    expect.set_options(timeout=PATIENCE)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        allow_blocking_calls(patch)
        yield playwright.chromium.launch(**options)
        connections.close_all()


def allow_blocking_calls(patch):
    """Playwright parks an event loop in the main thread, which Django takes for a running one."""
    patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    call = AsyncToSync.__call__

    def call_off_the_main_thread(self, *args, **kwargs):
        if threading.current_thread() is not threading.main_thread():
            return call(self, *args, **kwargs)
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(call, AsyncToSync(self.awaitable), *args, **kwargs).result()

    patch.setattr(AsyncToSync, "__call__", call_off_the_main_thread)


@pytest.fixture
def complaints():
    """What the browser objected to: script errors, blocked content, missing files."""
    found = []
    yield found
    assert not found


@pytest.fixture
def visit(browser, site, complaints):
    """`visit(path, user, phone=True)` opens a page in a browser profile of its own.

    Other keywords go to Playwright's `new_context`, as `java_script_enabled=False` does.
    """
    contexts = []

    def on_console(message):
        # A refused form or a cut connection is for the test to judge; a missing file is not.
        is_request = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        is_htmx = message.text.startswith(("Response Status Error Code 4", "htmx:"))
        is_static = settings.STATIC_URL in message.location["url"] and "404" in message.text
        if message.type == "error" and (not (is_request or is_htmx) or (is_request and is_static)):
            complaints.append(f"{message.text} ({message.location['url']})")

    def visit(path="/", user=None, *, phone=False, **options):
        context = browser.new_context(base_url=site, **(PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("console", on_console)
        context.on("weberror", lambda failure: complaints.append(str(failure.error)))
        if user:
            session = client_of(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": site}])
        page = context.new_page()
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()

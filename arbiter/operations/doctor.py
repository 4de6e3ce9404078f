"""Checks a running site from the outside in, and says what to mend."""

import smtplib
from collections.abc import Iterator
from typing import Any

import httpx
from django.conf import settings
from django.core import mail
from django.db import DatabaseError
from django.urls import reverse
from django.utils.translation import gettext as _
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from arbiter.operations import proxy, storage
from arbiter.operations.findings import Finding, Verdict

TIMEOUT = 15  # seconds
UPLOAD_MEGABYTES = 8  # the largest portrait
LOW_DISK_MEGABYTES = 500

Check = tuple[str, Finding]  # what was checked, and what was found


def examine(address: str) -> Iterator[Check]:
    """Run the checks on the site at `address`, but for those that an earlier failure rules out."""
    with httpx.Client(base_url=address, timeout=TIMEOUT) as http:
        try:
            yield from _from_outside(http, address)
        except httpx.HTTPError as error:
            text = _("%(address)s does not answer: %(error)s. Is the site running at that address?")
            yield _("Address"), Finding(text % {"address": address, "error": error})
    yield _("Mail"), check_mail()
    yield from _stored_data()


def _from_outside(http: httpx.Client, address: str) -> Iterator[Check]:
    alive = http.get(reverse("operations:alive"))
    if alive.text != "ok\n":
        text = _(
            "%(address)s answers with status %(status)d, and not as this site would. "
            "Check that the site is running, and that the proxy passes requests to its port."
        )
        yield _("Address"), Finding(text % {"address": address, "status": alive.status_code})
        return
    yield _("Address"), _good(_("%(address)s answers.") % {"address": address})
    # As a browser would send them, once it had been redirected.
    headers = {"Accept": "application/json", "Origin": address, "Sec-Fetch-Site": "same-origin"}
    if address.startswith("https:"):
        headers["Cookie"] = f"{proxy.REDIRECT_COOKIE}=1"
    report = _json(http.get(reverse("operations:probe"), headers=headers))
    findings = [Finding(**each) for each in report.get("findings", ())]
    if "findings" not in report:
        text = _("Pages are redirected or refused. Give the address that visitors use.")
        findings = [Finding(text)]
    for finding in findings or [_good(_("The site knows its address, and sees each visitor's."))]:
        yield _("Proxy"), finding
    if "socket" in report:
        yield _("Websockets"), _socket(address, report["socket"])
        yield _("Uploads"), _upload(http)
    yield from _readiness(_json(http.get(reverse("operations:ready"))))


def _socket(address: str, path: str) -> Finding:
    tls = httpx.create_ssl_context() if address.startswith("https:") else None
    url = address.replace("http", "ws", 1) + path
    try:
        with connect(url, ssl=tls, open_timeout=TIMEOUT, additional_headers={"Origin": address}):
            return _good(_("Pages update as soon as a round is resolved."))
    except InvalidStatus as error:
        if error.response.status_code == httpx.codes.FORBIDDEN:
            return Finding(_("Sockets from this address are refused."), f"SITE_URL={address}")
    except (OSError, WebSocketException):
        pass
    return proxy.sockets_not_passed()


def _upload(http: httpx.Client) -> Finding:
    try:
        sent = http.post(reverse("operations:probe"), content=bytes(UPLOAD_MEGABYTES * 2**20))
    except httpx.TransportError:  # a proxy may hang up on a body that it will not take
        sent = None
    if sent is not None and sent.is_success:
        return _good(_("A file of %d MB gets through.") % UPLOAD_MEGABYTES)
    return Finding(
        _("The proxy refuses large uploads, such as portraits and chronicles. In nginx, add:"),
        f"client_max_body_size {settings.LARGEST_REQUEST // 2**20}m;",
    )


def _readiness(ready: dict[str, bool]) -> Iterator[Check]:
    silent = _("No task has reached a worker of the queue “%s” lately.")
    restart = _("Restart the site: in Compose, its scheduler, its workers and Redis.")
    faults = {
        "database": (_("Database"), _("The site cannot reach its database.")),
        "disk": (_("Disk"), _("The database's disk is full or read-only, so nothing is saved.")),
        "steps": (_("Rounds"), _("A round has had all its orders for a minute. The log says why.")),
        "rounds_worker": (_("Scheduler"), f"{silent % 'rounds'} {restart}"),
        "bots_worker": (_("Scheduler"), f"{silent % 'bots'} {restart}"),
        "slow_worker": (_("Scheduler"), f"{silent % 'slow'} {restart}"),
    }
    if not ready:
        yield _("Scheduler"), Finding(_("The proxy blocks /readyz, so this cannot be checked."))
    elif all(ready.values()):
        yield _("Scheduler"), _good(_("Rounds are resolved, and deadlines are kept."))
    for part, (topic, text) in faults.items():
        if ready.get(part) is False:
            yield topic, Finding(text)


def check_mail() -> Finding:
    if not settings.EMAIL_BACKEND.endswith(".smtp.EmailBackend"):
        return Finding(
            _("No mail is sent, so nobody can reset a password or be told of their turn. Set:"),
            "EMAIL_URL=smtp+tls://USER:PASSWORD@HOST:587",
            Verdict.WARNING,
        )
    try:
        with mail.get_connection():
            pass
    except smtplib.SMTPAuthenticationError:
        return Finding(_("The mail server refuses the user or the password in EMAIL_URL."))
    except OSError as error:
        return Finding(_("The mail server in EMAIL_URL cannot be used: %s.") % error)
    if settings.DEFAULT_FROM_EMAIL.endswith("@localhost>"):
        text = _("Mail has no real sender, so most inboxes will refuse it. Set:")
        return Finding(text, "EMAIL_FROM='Duel Arcane <duels@example.org>'", Verdict.WARNING)
    return _good(_("%s lets the site in.") % settings.EMAIL_HOST)


def _stored_data() -> Iterator[Check]:
    try:
        changed = storage.changed_key()
    except DatabaseError:
        text = _("It cannot be read from here. Run this with the same settings as the site.")
        yield _("Database"), Finding(text)
        return
    if changed:
        yield _("Secret key"), changed
    if (free := storage.free_megabytes()) is not None:
        verdict = Verdict.GOOD if free >= LOW_DISK_MEGABYTES else Verdict.WARNING
        yield _("Disk"), Finding(_("%s MB are free.") % f"{free:,}", verdict=verdict)


def _json(response: httpx.Response) -> dict[str, Any]:
    is_json = response.headers.get("Content-Type") == "application/json"
    return response.json() if is_json else {}


def _good(text: str) -> Finding:
    return Finding(text, verdict=Verdict.GOOD)

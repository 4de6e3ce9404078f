"""Recognises the usual mistakes in a reverse proxy's settings from the requests that they cause.

Each function gives a `Finding` with the line to change, or None. A request's headers can be forged,
so a finding only ever informs: nothing is trusted because of it.
"""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.utils.translation import gettext as _

from arbiter.operations.findings import Finding, Verdict

LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}
ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<name>[\w.-]{1,253}|\[[\da-f:]{2,45}\])(:\d{1,5})?")
# Set on a redirect to HTTPS. A browser sends it back only if it is using HTTPS already.
REDIRECT_COOKIE = "sent_to_https"


def unknown_host(request: HttpRequest) -> Finding | None:
    try:
        request.get_host()
    except DisallowedHost:
        return _unknown_address(_origin_by_headers(request))
    return None


def unknown_origin(request: HttpRequest) -> Finding | None:
    """A finding if a form came from our own page, at an address that the settings lack."""
    origin = request.headers.get("Origin", "").lower()
    if not ORIGIN.fullmatch(origin) or _is_site(origin):
        return None
    asked = f"{request.scheme}://{request.get_host()}".lower()
    # Browsers say whether a page is the site's own, but only over HTTPS.
    if said := request.headers.get("Sec-Fetch-Site"):
        is_own_page = said == "same-origin"
    else:
        is_own_page = _name_in(asked) in {_name_in(origin), *LOOPBACK}
    return _unknown_address(origin) if is_own_page and origin != asked else None


def endless_redirect(request: HttpRequest) -> Finding | None:
    is_looping = REDIRECT_COOKIE in request.COOKIES and not request.is_secure()
    if not (settings.SECURE_SSL_REDIRECT and is_looping):
        return None
    return Finding(
        _("The proxy does not tell the site that visitors use HTTPS. In nginx, add:"),
        "proxy_set_header X-Forwarded-Proto $scheme;",
    )


def blocked_socket(request: HttpRequest) -> Finding | None:
    """A finding if this is a websocket's request whose Upgrade header a proxy has dropped."""
    return sockets_not_passed() if "Sec-WebSocket-Key" in request.headers else None


def sockets_not_passed() -> Finding:
    return Finding(
        _("The proxy does not pass websockets on, so pages do not update. In nginx, add:"),
        "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; "
        'proxy_set_header Connection "upgrade";',
    )


def warnings(request: HttpRequest) -> Iterator[Finding]:
    """Mistakes that leave pages working."""
    if "X-Forwarded-Proto" in request.headers or "X-Forwarded-For" in request.headers:
        yield from filter(None, [_wrong_address(request), _hidden_visitor(request)])


def _wrong_address(request: HttpRequest) -> Finding | None:
    origin = _origin_by_headers(request)
    if _is_site(origin):
        return None
    name, own_name = _name_in(origin), _name_in(settings.SITE_URL)
    if settings.SITE_URL.startswith("http:") and (own_name in LOOPBACK or "https:" in origin):
        return _unknown_address(origin, Verdict.WARNING)
    if name not in {own_name, *LOOPBACK} or _is_site(origin, in_any_scheme=True):
        return None  # one of ALLOWED_HOSTS, or a request that will be redirected to HTTPS
    return Finding(
        _("The proxy changes the site's name or port, so some links are wrong. In nginx, use:"),
        "proxy_set_header Host $http_host;",
        Verdict.WARNING,
    )


def _hidden_visitor(request: HttpRequest) -> Finding | None:
    peer, forwarded = request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For")
    if not forwarded:
        return Finding(
            _("The proxy hides visitors' addresses, so all share one rate limit. In nginx, add:"),
            "proxy_set_header X-Forwarded-For $remote_addr;",
            Verdict.WARNING,
        )
    # The web server puts the forwarded address in place of the proxy's, if it trusts the proxy.
    if re.search(rf"(?<![\w.]){re.escape(peer)}(?![\w.])", forwarded):
        return None
    text = _(
        "The site does not trust the proxy at %(address)s, so all visitors share one rate limit. "
        "If that proxy is yours, start the site with:"
    )
    return Finding(text % {"address": peer}, f"FORWARDED_ALLOW_IPS={peer}", Verdict.WARNING)


def _unknown_address(origin: str, verdict: Verdict = Verdict.BAD) -> Finding:
    text = _(
        "The site believes that its address is %(address)s, but it was visited at another. "
        "If that one is right, start the site with it, adding its port if it has one:"
    )
    line = f"SITE_URL={origin if ORIGIN.fullmatch(origin) else 'https://duels.example.org'}"
    return Finding(text % {"address": settings.SITE_URL}, line, verdict)


def _origin_by_headers(request: HttpRequest) -> str:
    is_secure = request.is_secure() or request.headers.get("X-Forwarded-Proto") == "https"
    host = request.headers.get("Host") or request.META["SERVER_NAME"]
    return f"{'https' if is_secure else 'http'}://{host}".lower()


def _name_in(origin: str) -> str:
    found = ORIGIN.fullmatch(origin.lower())
    return found["name"] if found else ""


def _is_site(origin: str, *, in_any_scheme: bool = False) -> bool:
    scheme, _separator, host = origin.partition("://")
    site = urlsplit(settings.SITE_URL.lower())
    usual_port = ":443" if site.scheme == "https" else ":80"
    is_same_host = host.removesuffix(usual_port) == site.netloc.removesuffix(usual_port)
    return is_same_host and (in_any_scheme or scheme == site.scheme)

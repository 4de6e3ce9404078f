"""Who is at the other end of a socket, looked up afresh each time."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.http.cookie import parse_cookie

from arbiter.api.tokens import find_token, key_in, visitor_with
from arbiter.visitors import Visitor


@dataclass(frozen=True)
class Caller:
    headers: Mapping[str, str]

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Caller":
        return cls(
            {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
        )

    @property
    def is_from_our_own_page(self) -> bool:
        """Whether the socket was opened by one of our pages, or by a program that is no browser.

        Browsers always send an origin, so a caller without one rides on nobody's cookie.
        """
        origin = self.headers.get("origin")
        ours = (self.headers.get("host"), urlsplit(settings.SITE_URL).netloc)
        return origin is None or origin.partition("://")[2] in ours

    @property
    def session_key(self) -> str | None:
        return parse_cookie(self.headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)

    def visitor(self) -> Visitor:
        if key := key_in(self.headers.get("authorization", "")):
            return visitor_with(find_token(key))
        if self.session_key is None:
            return Visitor()
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return Visitor.signed_in_as(get_user(request), request.session)

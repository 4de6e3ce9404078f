from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from arbiter.accounts.zones import use_readers_zone
from arbiter.permissions import Can


class TimeZoneMiddleware(MiddlewareMixin):
    """Shows times in the reader's time zone.

    Leaves alone the API and whatever anyone may browse: an embed must read no cookie.
    """

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        in_panel = request.resolver_match and request.resolver_match.namespace == "admin"
        if in_panel or getattr(view, "action", Can.BROWSE) is not Can.BROWSE:
            use_readers_zone(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        timezone.deactivate()
        return response

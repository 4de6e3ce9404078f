"""Times are shown in the reader's zone: the one in their settings, or else their browser's."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

COOKIE = "time_zone"  # set by static/js/site.js


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def browser_zone(request: HttpRequest) -> str:
    name = request.COOKIES.get(COOKIE, "")
    return name if name in known_zones() else ""


def use_readers_zone(request: HttpRequest) -> None:
    chosen = getattr(request.user, "time_zone", "")
    known = chosen if chosen in known_zones() else browser_zone(request)
    timezone.activate(known or settings.TIME_ZONE)

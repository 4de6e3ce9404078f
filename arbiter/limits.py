"""How often anyone may do the things that cost the server most. Logins are limited by allauth."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from arbiter.guards import View
from arbiter.visitors import visitor_of

WINDOW_SECONDS = 60


def is_within_limit(activity: str, who: object) -> bool:
    """Count one more try at an activity in `settings.PER_MINUTE`."""
    key = f"limit:{activity}:{who}:{int(time.time() // WINDOW_SECONDS)}"
    cache.add(key, 0, 2 * WINDOW_SECONDS)
    allowed: int = settings.PER_MINUTE[activity]
    return cache.incr(key) <= allowed


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))


def sender_of(request: HttpRequest) -> object:
    """Who a request counts against: its account, or else its IP address, which many may share."""
    user = visitor_of(request).user
    return user.pk if user else address_of(request)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    response = render(request, "429.html", status=429)
    response["Retry-After"] = WINDOW_SECONDS
    return response


def limited(activity: str, *, only_posts: bool = False) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def within_limit(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            counts = request.method == "POST" or not only_posts
            if counts and not is_within_limit(activity, sender_of(request)):
                return too_many_requests(request)
            return view(request, **arguments)

        return within_limit

    return decorate

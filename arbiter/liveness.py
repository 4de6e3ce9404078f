"""When each kind of process last showed that it was alive, kept in a cache that all share."""

import time

from django.core.cache import caches

MAX_WEB_SILENCE = 30  # seconds


def record_sign_of_life(*, queue: str) -> None:
    caches["metrics"].set(f"alive:{queue}", time.time(), timeout=None)


def seconds_silent(*, queue: str) -> float:
    last: float = caches["metrics"].get(f"alive:{queue}", float("-inf"))
    return abs(time.time() - last)  # a sign from before the clock was set back is no sign of life


def is_web_server_silent() -> bool:
    """Whether the web server has stopped giving signs of life.

    A web server that has never given a sign, as one started by other means, counts as up.
    """
    return MAX_WEB_SILENCE < seconds_silent(queue="web") < float("inf")

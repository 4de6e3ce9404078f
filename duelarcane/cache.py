"""Django's Redis cache, with one connection pool, and with no errors while Redis is down."""

import logging
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import redis
from django.core.cache.backends import redis as backend
from django.core.cache.backends.dummy import DummyCache

logger = logging.getLogger(__name__)


class SharedPool(redis.ConnectionPool):
    """A pool of Redis connections for the whole process, not Django's one for each request."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> Any:
        return super().from_url(url, **options)


def with_fallback(method: Callable[..., Any], fallback: Callable[..., Any]) -> Any:
    @wraps(method)
    def call(self: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return method(self, *args, **kwargs)
        except (redis.ConnectionError, redis.TimeoutError) as error:
            logger.warning("The cache is out of reach: %s", error)
            return fallback(self, *args, **kwargs)

    return call


class RedisCache(backend.RedisCache):
    """Django's Redis cache, which acts as an empty one while Redis is down, so play goes on."""

    add = with_fallback(backend.RedisCache.add, DummyCache.add)
    delete = with_fallback(backend.RedisCache.delete, DummyCache.delete)
    get = with_fallback(backend.RedisCache.get, DummyCache.get)
    get_many = with_fallback(backend.RedisCache.get_many, lambda *_, **__: {})
    has_key = with_fallback(backend.RedisCache.has_key, DummyCache.has_key)
    incr = with_fallback(backend.RedisCache.incr, lambda _, key, delta=1, version=None: delta)
    set = with_fallback(backend.RedisCache.set, DummyCache.set)
    touch = with_fallback(backend.RedisCache.touch, DummyCache.touch)

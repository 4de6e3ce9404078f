"""The web server, set up in the same way for `serve` and for the tests."""

import math
import socket
import sys
import time
from contextlib import suppress

import uvicorn
from asgiref.sync import sync_to_async
from django.conf import settings
from django.utils.module_loading import import_string
from redis import RedisError

from arbiter.liveness import record_sign_of_life

HEARTBEAT_EVERY = 5  # seconds


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class Heartbeat:
    """Records that the web server is up, since deadlines run only while one is."""

    def __init__(self) -> None:
        self.due = -math.inf

    async def __call__(self) -> None:
        if (now := time.monotonic()) >= self.due:
            self.due = now + HEARTBEAT_EVERY
            with suppress(RedisError):
                await sync_to_async(record_sign_of_life, thread_sensitive=False)(queue="web")


def web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        import_string(settings.ASGI_APPLICATION),
        lifespan="off",
        log_config=None,
        access_log=False,  # paths hold the keys of private links
        server_header=False,
        timeout_graceful_shutdown=5,
        callback_notify=Heartbeat(),
        # Every second. Uvicorn counts an interval on the wall clock, which may be set back.
        timeout_notify=-sys.maxsize,
        ws_max_size=16 * 1024,
        # Compressing would cost memory for every socket, and time for every socket on every push.
        ws_per_message_deflate=False,
    )
    config.load()
    return uvicorn.Server(config)

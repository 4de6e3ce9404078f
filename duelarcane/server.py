"""The web server, set up in the same way for `serve` and for the tests."""

import socket
from contextlib import suppress

import uvicorn
from asgiref.sync import sync_to_async
from django.conf import settings
from django.utils.module_loading import import_string
from redis import RedisError

from arbiter.liveness import record_sign_of_life


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


@sync_to_async(thread_sensitive=False)
def _give_sign_of_life() -> None:
    """Deadlines run only while a web server is up. Losing the cache must not stop this one."""
    with suppress(RedisError):
        record_sign_of_life(queue="web")


def web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        import_string(settings.ASGI_APPLICATION),
        lifespan="off",
        log_config=None,
        access_log=False,  # paths hold the keys of private links
        server_header=False,
        timeout_graceful_shutdown=5,
        callback_notify=_give_sign_of_life,
        timeout_notify=5,
        ws_max_size=16 * 1024,
        # Compressing would cost memory for every socket, and time for every socket on every push.
        ws_per_message_deflate=False,
    )
    config.load()
    return uvicorn.Server(config)

"""Django's ASGI handler, with synchronous middleware and a limit on a request's size."""

from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase


class Handler(ASGIHandler):
    """Runs the middleware and the view in one visit to a thread, and caps the request's size.

    Django's own handler goes to a thread and back twice for each middleware, and spools a body of
    any size to disk before a limit is looked at.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def handle(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if max(declared, received) > settings.LARGEST_REQUEST:
                await self.send_response(too_large(), send)
                raise RequestAborted
            return message

        await super().handle(scope, receive_within_limit, send)


def too_large() -> HttpResponse:
    text = f"That is too large: a request may hold {settings.LARGEST_REQUEST // 2**20} MB.\n"
    return HttpResponse(text, status=413, content_type="text/plain")

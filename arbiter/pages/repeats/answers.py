"""A response as encrypted text, to be given again."""

import base64
import zlib

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from arbiter.pages.repeats.keys import RequestKey


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    # The browser's cookies without and with this answer's own, which it may or may not have got.
    browsers: list[list[str]]


def pack(key: RequestKey, request: HttpRequest, response: HttpResponse) -> str:
    after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    answer = _Answer(
        response.status_code,
        dict(response.headers),
        [cookie.OutputString() for cookie in response.cookies.values()],
        response.content,
        browsers=[_browser(request.COOKIES), _browser(after)],
    )
    return _cipher(key).encrypt(zlib.compress(msgspec.msgpack.encode(answer))).decode()


def unpack(key: RequestKey, request: HttpRequest, packed: str) -> HttpResponse | None:
    """The response again, or None for another browser, which must not be given its cookies."""
    answer = msgspec.msgpack.decode(zlib.decompress(_cipher(key).decrypt(packed)), type=_Answer)
    if _browser(request.COOKIES) not in answer.browsers:
        return None
    response = HttpResponse(answer.content, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response


def _browser(cookies: dict[str, str]) -> list[str]:
    return [
        cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    ]


def _cipher(key: RequestKey) -> Fernet:
    secret = salted_hmac("submission answer", key.secret, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(secret))

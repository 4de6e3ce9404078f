"""How a repeated request is recognised."""

import hashlib
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

HEADER = "Idempotency-Key"
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


@dataclass(frozen=True)
class RequestKey:
    """What a request has in common with its repeats, and nobody else can know."""

    secret: str
    content_hash: str
    is_chosen_by_sender: bool

    @property
    def hash(self) -> str:
        return salted_hmac("submission key", self.secret, algorithm="sha256").hexdigest()


def key_of(request: HttpRequest) -> RequestKey | None:
    """The request's key, or None if it is to be carried out however often it comes."""
    if request.method not in ("POST", "PUT", "PATCH", "DELETE"):
        return None
    if chosen := request.headers.get(HEADER):
        sender = (
            request.headers.get("Authorization"),
            request.COOKIES.get(settings.SESSION_COOKIE_NAME),
        )
        return RequestKey(repr((chosen, sender)), _content_hash(request), is_chosen_by_sender=True)
    # htmx sends one page's token again and again, with autosaves that are harmless to repeat.
    if "HX-Request" in request.headers or "csrfmiddlewaretoken" not in request.POST:
        return None
    form = request.POST["csrfmiddlewaretoken"], request.path
    return RequestKey(repr(form), _content_hash(request), is_chosen_by_sender=False)


def _content_hash(request: HttpRequest) -> str:
    digest = hashlib.sha256(repr((request.method, request.get_full_path())).encode())
    if request.method == "POST" and request.content_type in _FORMS:
        # Not the raw body: a browser picks a new multipart boundary each time.
        digest.update(repr(list(request.POST.lists())).encode())
        for _name, uploads in request.FILES.lists():
            for upload in uploads:
                for chunk in upload.chunks():
                    digest.update(chunk)
                upload.seek(0)
    else:
        digest.update(request.body)
    return salted_hmac("submission content", digest.digest(), algorithm="sha256").hexdigest()

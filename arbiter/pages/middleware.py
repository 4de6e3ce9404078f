"""Refuses null characters, which PostgreSQL can neither store nor look up."""

from itertools import chain
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class RefuseNullsMiddleware(MiddlewareMixin):
    """Answers 400 to a null in an address or a form. JSON is checked where it is read."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        fields = chain(request.GET.lists(), request.POST.lists())
        texts = (text for name, values in fields for text in (name, *values))
        if any("\0" in text for text in chain([request.path], texts)):
            raise BadRequest("The request holds a null character.")

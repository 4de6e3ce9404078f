"""Every error has one shape: `detail` for a person, `objections` for a program."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import serializers, status
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from arbiter.duels.services.sealing import TooLate
from rules.core.refusals import Objection, Refused

API_ROOT = "/api/v1/"


class ObjectionSerializer(serializers.Serializer[Any]):
    message = serializers.CharField()
    rule = serializers.CharField(allow_blank=True)
    field = serializers.CharField(allow_blank=True)


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    objections = ObjectionSerializer(many=True, required=False)


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ValidationError):
        error = Refused(*_objections(error.detail))
    if not isinstance(error, Refused):
        return exception_handler(error, context)
    code = status.HTTP_409_CONFLICT if isinstance(error, TooLate) else status.HTTP_400_BAD_REQUEST
    return Response(
        ErrorSerializer({"detail": str(error), "objections": error.objections}).data, code
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The 404 handler: JSON under the API's root, and the usual page elsewhere."""
    if not request.path.startswith(API_ROOT):
        return defaults.page_not_found(request, exception)
    return JsonResponse({"detail": _("There is no such route.")}, status=404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.path.startswith(API_ROOT):
        return defaults.bad_request(request, exception)
    return JsonResponse({"detail": _("The request cannot be read.")}, status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    if not request.path.startswith(API_ROOT):
        return defaults.server_error(request)
    return JsonResponse({"detail": _("The site has a fault. Try again in a moment.")}, status=500)


def _objections(detail: Any, field: str = "") -> Iterator[Objection]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _objections(inner, f"{field}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _objections(inner, field)
    else:
        yield Objection(f"{field}: {detail}" if field else str(detail), field=field)

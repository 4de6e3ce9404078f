"""The base of every API view: permissions, validation and paging."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from django.db.models import QuerySet
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated, Throttled
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arbiter.api.models import Token
from arbiter.api.token_limits import check_token_limits, within_token_limits
from arbiter.api.tokens import visitor_with
from arbiter.guards import Finder, LoginRequired, find_permitted
from arbiter.limits import WINDOW_SECONDS, is_within_limit, sender_of
from arbiter.permissions import Can
from arbiter.visitors import set_visitor

Handler = TypeVar("Handler", bound=Callable[..., Response])


class GuardedView(APIView):
    """An API view that checks a token's limits, the permission table and the rate limit.

    `actions` has a row of the permission table for each method; `finders` are as in `permit`.
    """

    actions: ClassVar[Mapping[str, Can]]
    finders: ClassVar[Mapping[str, Finder]] = {}
    activity = ""  # which rate limit every call counts against; by default, only writes count
    writing_activity = "writes"  # the limit that those count against

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = "GET" if request.method in ("HEAD", "OPTIONS") else str(request.method)
        if method not in self.actions:
            self.http_method_not_allowed(request)
        if isinstance(token := request.auth, Token):
            check_token_limits(request, token, names_object=bool(self.finders))
            set_visitor(request, visitor_with(token))
        try:
            found = find_permitted(request, self.actions[method], self.finders, kwargs)
        except LoginRequired:
            raise NotAuthenticated from None
        activity = self.activity or ("" if method == "GET" else self.writing_activity)
        if activity and not is_within_limit(activity, sender_of(request)):
            raise Throttled(WINDOW_SECONDS)
        self.kwargs.update(found)  # the very dict that the handler is called with

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        add_never_cache_headers(response)
        return response

    def validated(
        self, kind: type[serializers.Serializer[Any]], data: Any = None
    ) -> dict[str, Any]:
        serializer = kind(data=self.request.data if data is None else data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def page_of(self, rows: QuerySet[Any], kind: type[serializers.Serializer[Any]]) -> Response:
        pages = NewestFirst()
        page = pages.paginate_queryset(within_token_limits(self.request, rows), self.request, self)
        return pages.get_paginated_response(kind(page, many=True).data)


class NewestFirst(CursorPagination):
    ordering = "-pk"
    page_size = 50


class ObjectField(serializers.DictField):
    """A sheet, an order or options: JSON whose shape its rule system sets."""


def paged(
    kind: type[serializers.Serializer[Any]], *parameters: Any
) -> Callable[[Handler], Handler]:
    """The schema of a handler that answers with `page_of`."""
    name = kind.__name__.removesuffix("Serializer")
    page = {
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": kind(many=True),
    }
    return extend_schema(
        operation_id=f"list{name}",
        parameters=[OpenApiParameter("cursor"), *parameters],
        responses=inline_serializer(f"PageOf{name}", page),
    )


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=2**53, **kwargs)

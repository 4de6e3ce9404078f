"""Ties a page to its row in the permission table."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from arbiter.permissions import Can, may
from arbiter.visitors import visitor_of

View = Callable[..., HttpResponseBase]
Finder = type[Model] | Callable[[Any], Model]

# Someone who may not look at a thing is not told that it exists.
NOT_FOUND_IF_REFUSED = (
    Can.VISIT,
    Can.VISIT_SIGNED_IN,
    Can.ASK_TO_JOIN,
    Can.WATCH,
    Can.WATCH_SIGNED_IN,
)


class HtmxRequest(HttpRequest):
    """The type of a request that has passed django-htmx's middleware."""

    htmx: HtmxDetails


class LoginRequired(Exception):
    """An anonymous visitor asked for something that they may not do."""


def permit(action: Can, **finders: Finder) -> Callable[[View], View]:
    """Guard a view. Each finder turns the URL argument of its name into an object.

    A finder is a model, looked up by id, or a function. The action is asked of the first object.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            try:
                found = find_permitted(request, action, finders, arguments)
            except LoginRequired:
                return redirect_to_login(request.get_full_path())
            return view(request, **(arguments | found))

        vars(guarded)["action"] = action
        return guarded

    return decorate


def find_permitted(
    request: HttpRequest, action: Can, finders: Mapping[str, Finder], arguments: Mapping[str, Any]
) -> dict[str, Model]:
    """The objects that a URL names, if the visitor may do the action to the first of them."""
    found = {name: _find(finder, arguments[name]) for name, finder in finders.items()}
    if action is Can.BROWSE:  # it must not touch the session: embeds set no cookie
        return found
    visitor = visitor_of(request)
    if may(visitor, action, next(iter(found.values()), None)):
        return found
    if visitor.user is None:
        raise LoginRequired
    raise Http404 if action in NOT_FOUND_IF_REFUSED else PermissionDenied


def _find(finder: Finder, value: Any) -> Model:
    return get_object_or_404(finder, pk=value) if isinstance(finder, type) else finder(value)

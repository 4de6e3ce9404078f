"""What a limited token may not do, beyond what `permissions.may` refuses it.

`may` keeps a token for one chronicle from every object of another, in routes and sockets alike.
That leaves the method, and the routes that name no object.
"""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from arbiter.api.models import Token
from arbiter.visitors import visitor_of

# Of the routes that name no object, a token for one chronicle reads these and no others.
# A list has the path from its rows to their chronicle.
LISTS = {
    "chronicles": "pk",
    "own_sheets": "chronicle",
    "duels": "chronicle",
    "notices": "duel__chronicle",
}
READABLE = {"me", "systems", *LISTS}


def check_token_limits(request: Request, token: Token, *, names_object: bool) -> None:
    is_reading = request.method in SAFE_METHODS
    if token.is_read_only and not is_reading:
        raise PermissionDenied(_("This token can only read."))
    if token.chronicle_id and not (names_object or (is_reading and _route(request) in READABLE)):
        raise PermissionDenied(_("This token is limited to one chronicle."))


def within_token_limits(request: Request, rows: QuerySet[Any]) -> QuerySet[Any]:
    chronicle, path = visitor_of(request).only_chronicle, LISTS.get(_route(request))
    return rows.filter(**{path: chronicle}) if chronicle and path else rows


def _route(request: Request) -> str:
    return str(request.resolver_match and request.resolver_match.url_name)

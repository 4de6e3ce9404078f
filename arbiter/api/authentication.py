from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from arbiter.accounts.models import User
from arbiter.api.models import Token
from arbiter.api.tokens import find_token, key_in


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        key = key_in(request.headers.get("Authorization", ""))
        if key is None:
            return None
        if token := find_token(key):
            return token.user, token
        raise AuthenticationFailed(_("This token is unknown, or has been revoked."))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

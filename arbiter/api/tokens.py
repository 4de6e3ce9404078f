"""Making, revoking and looking up API tokens."""

from arbiter.accounts.models import User
from arbiter.api.models import Token
from arbiter.chronicles.models import Chronicle
from arbiter.keys import hash_of, new_key
from arbiter.visitors import Visitor


def issue_token(
    *, user: User, name: str, is_read_only: bool = False, chronicle: Chronicle | None = None
) -> str:
    key = new_key()
    user.tokens.create(
        name=name, key_hash=hash_of(key), is_read_only=is_read_only, chronicle=chronicle
    )
    return key


def withdraw_token(*, user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


def find_token(key: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(key_hash=hash_of(key)).first()


def visitor_with(token: Token | None) -> Visitor:
    """Who a call or a socket with this token is to the permission table."""
    return Visitor(token.user, only_chronicle=token.chronicle_id) if token else Visitor()


def key_in(authorization: str) -> str | None:
    """The key in an Authorization header, unless the header is meant for a proxy."""
    scheme, _, key = authorization.strip().partition(" ")
    return key.strip() if scheme.lower() in ("bearer", "token") else None

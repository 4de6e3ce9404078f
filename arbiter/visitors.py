"""Who is asking: the user, if any, with their roles and seats looked up once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from arbiter.accounts.models import User
from arbiter.duels.models import Duel, Seat

GUEST_SEATS = "guest_seats"  # the session's list of the hashed keys of seat links opened in it
MAX_GUEST_SEATS = 50


@dataclass
class Visitor:
    """Whoever sent a request: a user, a guest with seat links, or nobody."""

    user: User | None = None
    guest_keys: Sequence[str] = ()
    only_chronicle: int | None = None  # the id of the chronicle to which their token is limited

    @classmethod
    def signed_in_as(cls, user: User | AnonymousUser, session: Any = None) -> "Visitor":
        known = user if isinstance(user, User) and user.is_active else None
        return cls(known, session.get(GUEST_SEATS, ()) if session is not None else ())

    @cached_property
    def roles(self) -> dict[int, str]:
        """The user's role in each of their chronicles, by chronicle id."""
        return dict(self.user.memberships.values_list("chronicle_id", "role")) if self.user else {}

    def seats_in(self, duel: Duel) -> list[Seat]:
        if self.user is None and not self.guest_keys:
            return []
        return [seat for seat in duel.seats.all() if self._holds(seat)]

    def seat_in(self, duel: Duel) -> Seat | None:
        """The seat that the request chose, if it is the visitor's. With no choice, their first."""
        return next((s for s in self.seats_in(duel) if duel.chosen_seat_id in (None, s.pk)), None)

    def _holds(self, seat: Seat) -> bool:
        if self.user and seat.player_id == self.user.pk:
            return True
        return bool(seat.guest_key_hash) and seat.guest_key_hash in self.guest_keys


def visitor_of(request: HttpRequest) -> Visitor:
    """The same visitor for the whole of a request, from a page, the API or the admin panel."""
    if "visitor" not in vars(request):
        vars(request)["visitor"] = Visitor.signed_in_as(
            request.user, getattr(request, "session", None)
        )
    visitor: Visitor = vars(request)["visitor"]
    return visitor


def set_visitor(request: HttpRequest, visitor: Visitor) -> None:
    vars(request)["visitor"] = visitor


def user_of(request: HttpRequest) -> User:
    """The user behind a request whose permission requires one."""
    user = visitor_of(request).user
    assert user is not None
    return user


def seat_of(request: HttpRequest, duel: Duel) -> Seat:
    """The seat behind a request whose permission requires one."""
    seat = visitor_of(request).seat_in(duel)
    assert seat is not None
    return seat


def remember_guest_seat(request: HttpRequest, seat: Seat) -> None:
    """Let this browser play a seat, for as long as the seat keeps its present key."""
    keys = [*request.session.get(GUEST_SEATS, ()), seat.guest_key_hash]
    request.session[GUEST_SEATS] = keys[-MAX_GUEST_SEATS:]

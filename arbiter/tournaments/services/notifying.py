"""Tells entrants, and storytellers, what they would not learn from their own duels."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from arbiter.chronicles.models import STORYTELLING_ROLES
from arbiter.keys import hash_of
from arbiter.notices.models import Kind
from arbiter.notices.services import notify
from arbiter.tournaments.models import Entry, Tournament


def tell(tournament: Tournament, entries: Iterable[Entry], occasion: str, text: str) -> None:
    """Send entrants a notice, once for each `occasion`."""
    players = tournament.members.filter(entry__in=entries).values_list("player", flat=True)
    key = f"{tournament.topic}:{occasion}"
    notify(players, Kind.TOURNAMENT, key, f"{tournament}: {text}", tournament.get_absolute_url())


def call_storytellers(tournament: Tournament, text: str) -> None:
    members = tournament.chronicle.memberships.filter(role__in=STORYTELLING_ROLES)
    notify(
        members.values_list("user", flat=True),
        Kind.STORYTELLER,
        f"{tournament.topic}:{hash_of(text)}",
        f"{tournament}: {text}",
        reverse("admin:tournaments_tournament_desk", args=[tournament.pk]),
    )


def call_to_check_in(*, tournament: Tournament) -> None:
    awaited = tournament.entries.filter(status=Entry.Status.ENTERED, has_checked_in=False)
    tell(tournament, awaited, "check-in", _("Check-in is open. Check in to keep your place."))

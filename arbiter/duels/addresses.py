"""A duel's address is its id, followed by its key if it is unlisted.

Someone who plays several of its seats adds the id of one, as in "12~34". Every link, form and
socket of their page then stays with that seat, so two tabs can hold two seats.
"""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from django.urls.converters import StringConverter

from arbiter.duels.models import Duel, Seat
from arbiter.duels.models.lacking import noting_lack_of


class AddressConverter(StringConverter):
    regex = "[0-9]{1,18}(?:-[0-9a-f]{32})?(?:~[0-9]{1,18})?"


# Built once, since that takes as long as running them.
_IN_FULL = Duel.objects.with_seats().select_related("chronicle", "bout__tournament")
_BARE = Duel.objects.prefetch_related("seats")
_SEATS_TO_READ = noting_lack_of(
    Seat.objects.select_related("player", "sheet"), "draft", "kept_drafts", "offers"
)
_TO_READ = noting_lack_of(
    Duel.objects.select_related("chronicle", "bout__tournament", "clock"),
    *("comments", "corrections", "narrations", "notes", "sequences"),
).prefetch_related(Prefetch("seats", _SEATS_TO_READ))


def find_duel(address: str, among: QuerySet[Duel] = _IN_FULL) -> Duel:
    shared, _, seat = address.partition("~")
    pk, _, key = shared.partition("-")
    duel = get_object_or_404(among, pk=pk)
    duel.offered_key, duel.chosen_seat_id = key, int(seat) if seat else None
    return duel


def find_duel_to_read(address: str) -> Duel:
    """The duel for a page that changes nothing, and so can skip whatever the duel `lacks`."""
    return find_duel(address, _TO_READ)


def find_bare_duel(address: str) -> Duel:
    """The duel and its seats and no more, for what an open page sends many times in a round."""
    return find_duel(address, _BARE)


def find_duel_to_share(address: str) -> Duel:
    """The duel with no seat chosen, for a page whose links are meant for other people."""
    return find_duel(address.partition("~")[0])

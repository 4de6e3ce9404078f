"""A duel's address is its id, followed by its key if it is unlisted.

Someone who plays several of its seats adds the id of one, as in "12~34". Every link, form and
socket of their page then stays with that seat, so two tabs can hold two seats.
"""

from django.shortcuts import get_object_or_404
from django.urls.converters import StringConverter

from arbiter.duels.models import Duel


class AddressConverter(StringConverter):
    regex = "[0-9]{1,18}(?:-[0-9a-f]{32})?(?:~[0-9]{1,18})?"


def find_duel(address: str) -> Duel:
    shared, _, seat = address.partition("~")
    pk, _, key = shared.partition("-")
    duels = Duel.objects.with_seats().select_related("chronicle", "bout__tournament")
    duel = get_object_or_404(duels, pk=pk)
    duel.offered_key, duel.chosen_seat_id = key, int(seat) if seat else None
    return duel


def find_duel_to_share(address: str) -> Duel:
    """The duel with no seat chosen, for a page whose links are meant for other people."""
    return find_duel(address.partition("~")[0])

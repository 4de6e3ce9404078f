"""Puts the duelists' portraits on a card."""

from django.utils import timezone
from msgspec.structs import replace

from arbiter.duels.models import Duel
from arbiter.forums.cards.card import Card
from arbiter.sheets.former_portraits import portraits_at


def with_portraits(card: Card, duel: Duel, *, step: int | None = None) -> Card:
    """The card with its duelists' portraits. A step's card keeps those of its own day."""
    sheets = {seat.name: seat.sheet_id for seat in duel.seats.all() if seat.sheet_id}
    if not sheets:
        return card
    played = duel.steps.values_list("created_at", flat=True)
    moment = timezone.now() if step is None else played.get(number=step)
    pictures = portraits_at(moment, sheets.values())
    by_name = {name: pictures.get(sheet, b"") for name, sheet in sheets.items()}
    tiles = tuple(replace(tile, portrait=by_name.get(tile.name, b"")) for tile in card.tiles)
    return replace(card, tiles=tiles)

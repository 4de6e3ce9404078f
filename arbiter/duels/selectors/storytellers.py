"""What the seats that a storyteller holds in a duel leave them of their powers over it."""

from collections.abc import Collection

from arbiter.duels.models import Duel, Seat


def keeps_bench(held: Collection[Seat]) -> bool:
    """Whether they may rule: each seat is an NPC's, or one that the game's rules give to them."""
    return all(seat.is_npc or seat.is_arbitrator for seat in held)


def is_impartial(duel: Duel, held: Collection[Seat]) -> bool:
    """Whether they may also see secrets. With an NPC, only while nobody else is in the fight."""
    is_alone = all(seat in held or seat.is_empty for seat in duel.seats.all())
    return keeps_bench(held) and (is_alone or not any(seat.is_npc for seat in held))

"""The order of the seeds."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from arbiter.tournaments.pairing.ledger import Entrant


def by_lot(entrants: Iterable[Entrant], *, lot: str) -> list[Entrant]:
    """The entrants in a random order. The same lot always gives the same order."""
    return sorted(entrants, key=lambda entrant: sha256(f"{lot}:{entrant}".encode()).digest())


def by_rating(ratings: Mapping[Entrant, float], *, lot: str) -> list[Entrant]:
    """The entrants with the highest rating first, and equals by lot."""
    return sorted(by_lot(ratings, lot=lot), key=lambda entrant: -ratings[entrant])


def by_hand(seeds: Mapping[Entrant, int | None], *, lot: str) -> list[Entrant]:
    """The entrants that were given a seed, in its order, and then the rest by lot."""
    return sorted(by_lot(seeds, lot=lot), key=lambda each: (seeds[each] is None, seeds[each] or 0))

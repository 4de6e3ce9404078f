"""What a change would do: the difference between two draws."""

from dataclasses import dataclass

from arbiter.tournaments.pairing.draw import Draw, Match, Status
from arbiter.tournaments.pairing.ledger import Entrant


@dataclass(frozen=True, slots=True)
class Move:
    entrant: Entrant
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Difference:
    dropped: tuple[Match, ...]  # pairings that are no more
    added: tuple[Match, ...]
    rescored: tuple[Match, ...]  # the same pairing with another outcome or score
    set_aside: frozenset[tuple[str, int]]  # duels that no longer count: (meeting, number)
    lost_byes: tuple[Match, ...]
    new_byes: tuple[Match, ...]
    moves: tuple[Move, ...]  # in the ranking, or else in the tables


def difference(before: Draw, after: Draw) -> Difference:
    old, new = before.by_meeting(), after.by_meeting()
    were, are = _places(before, after), _places(after, before)
    return Difference(
        dropped=tuple(match for meeting, match in old.items() if meeting not in new),
        added=tuple(match for meeting, match in new.items() if meeting not in old),
        rescored=tuple(
            match
            for meeting, match in new.items()
            if meeting in old and _outcome(match) != _outcome(old[meeting])
        ),
        set_aside=counted_duels(before) - counted_duels(after),
        lost_byes=_byes_only_in(before, after),
        new_byes=_byes_only_in(after, before),
        moves=tuple(
            Move(entrant, were[entrant], place)
            for entrant, place in are.items()
            if were.get(entrant, place) != place
        ),
    )


def counted_duels(draw: Draw) -> frozenset[tuple[str, int]]:
    return frozenset(
        (meeting, number)
        for meeting, match in draw.by_meeting().items()
        for number in range(1, match.duels + 1)
    )


def _byes_only_in(draw: Draw, other: Draw) -> tuple[Match, ...]:
    shared = {(match.round, match.winner) for match in other.matches if match.status is Status.BYE}
    byes = (match for match in draw.matches if match.status is Status.BYE and match.entrants)
    return tuple(match for match in byes if (match.round, match.winner) not in shared)


def _outcome(match: Match) -> tuple[object, ...]:
    scores = dict(zip(match.entrants, match.score, strict=True))
    return match.is_decided, match.status is Status.WALKOVER, match.winner, scores


def _places(draw: Draw, other: Draw) -> dict[Entrant, int]:
    if draw.is_finished and other.is_finished:
        return {entrant: place for place, entrant in enumerate(draw.ranking, start=1)}
    return {row.entrant: place for table in draw.tables for place, row in enumerate(table, start=1)}

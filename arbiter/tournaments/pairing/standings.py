"""Tables: points first, then each stated tie-break among those who are still level."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from arbiter.tournaments.pairing.draw import Match, Standing, Table
from arbiter.tournaments.pairing.ledger import Entrant
from arbiter.tournaments.pairing.plan import TieBreak

WIN, DRAW, LOSS = 3, 1, 0
_SHARE = {WIN: 1, DRAW: 0.5, LOSS: 0}


@dataclass(frozen=True, slots=True)
class _Outing:
    opponent: Entrant | None
    points: int
    margin: int
    was_played: bool


_Outings = Mapping[Entrant, Sequence[_Outing]]


def tabulate(
    entrants: Sequence[Entrant],
    matches: Iterable[Match],
    tie_breaks: Sequence[TieBreak],
    *,
    rounds: int | None = None,
) -> Table:
    """The table of a set of matches.

    `entrants` come in the order of their seeds. A bye or a walkover is a win. Given the
    number of `rounds` that are complete, the tie-breaks count each round that an entrant did not
    play as a match against someone with that entrant's own points, as FIDE's rules do.
    """
    outings = _outings(entrants, matches)
    points = {entrant: sum(each.points for each in own) for entrant, own in outings.items()}
    rows = [
        _standing(entrant, seed, outings[entrant], points, rounds)
        for seed, entrant in enumerate(entrants)
    ]
    rows.sort(key=lambda row: -row.points)
    return tuple(
        row
        for _, level in groupby(rows, key=lambda row: row.points)
        for row in _separate(list(level), tie_breaks, outings)
    )


def _outings(entrants: Sequence[Entrant], matches: Iterable[Match]) -> _Outings:
    outings: dict[Entrant, list[_Outing]] = {entrant: [] for entrant in entrants}
    for match in matches:
        if not match.is_decided:
            continue
        home, away = match.home.entrant, match.away.entrant
        lead = match.score[0] - match.score[1]
        for entrant, opponent, margin in ((home, away, lead), (away, home, -lead)):
            if entrant is not None:
                points = DRAW if match.winner is None else WIN if match.winner == entrant else LOSS
                outings[entrant].append(_Outing(opponent, points, margin, match.duels > 0))
    return outings


def _standing(
    entrant: Entrant,
    seed: int,
    outings: Sequence[_Outing],
    points: Mapping[Entrant, int],
    rounds: int | None,
) -> Standing:
    earned = [outing.points for outing in outings]
    faced = [(points[each.opponent], each.points) for each in outings if each.opponent is not None]
    if rounds is not None:
        own = points[entrant]
        faced = [
            (
                points[each.opponent] if each.opponent is not None and each.was_played else own,
                each.points,
            )
            for each in outings
        ]
        faced += [(own, LOSS)] * (rounds - len(outings))
    return Standing(
        entrant,
        won=earned.count(WIN),
        drawn=earned.count(DRAW),
        lost=earned.count(LOSS),
        points=points[entrant],
        figures={
            TieBreak.BUCHHOLZ: sum(theirs for theirs, _ in faced),
            TieBreak.SONNEBORN_BERGER: sum(theirs * _SHARE[ours] for theirs, ours in faced),
            TieBreak.DUEL_DIFFERENCE: sum(outing.margin for outing in outings),
            TieBreak.WINS: earned.count(WIN),
            TieBreak.SEED: -seed,
        },
    )


def _separate(
    level: list[Standing], tie_breaks: Sequence[TieBreak], outings: _Outings
) -> Iterator[Standing]:
    if len(level) == 1 or not tie_breaks:
        yield from level
        return
    tie_break, *others = tie_breaks
    rivals = {row.entrant for row in level}

    def figure(row: Standing) -> float:
        if tie_break is TieBreak.HEAD_TO_HEAD:
            return sum(each.points for each in outings[row.entrant] if each.opponent in rivals)
        return row.figures[tie_break]

    for value, still_level in groupby(sorted(level, key=figure, reverse=True), key=figure):
        rows = [
            replace(row, settled_by=tie_break, figures={**row.figures, tie_break: value})
            for row in still_level
        ]
        yield from _separate(rows, others, outings)

"""Everybody meets everybody, by the circle method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from arbiter.tournaments.pairing.draw import Draw, Match, Side, Stage, Status
from arbiter.tournaments.pairing.ledger import Entrant, Ledger, table_slot
from arbiter.tournaments.pairing.plan import Plan
from arbiter.tournaments.pairing.scoring import decide_match
from arbiter.tournaments.pairing.standings import tabulate


def round_robin(plan: Plan, ledger: Ledger) -> Draw:
    matches = all_play_all(ledger.entrants, plan, ledger)
    table = tabulate(ledger.entrants, matches, plan.stated_tie_breaks)
    is_over = all(match.is_decided for match in matches)
    return Draw(matches, (table,), tuple(row.entrant for row in table) if is_over else ())


def all_play_all(
    entrants: Sequence[Entrant], plan: Plan, ledger: Ledger, *, group: int = 0
) -> tuple[Match, ...]:
    """The matches of a round robin.

    A match is ready as soon as both are free: one slow duel does not hold up a whole round.
    """
    matches = []
    busy: set[Entrant] = set()
    for number, home, away in _schedule(entrants):
        slot = table_slot(home, away)
        match = Match(slot, Stage.TABLE, number, Side(home), Side(away), group, plan.best_of)
        match = decide_match(match, plan, ledger)
        if not match.is_decided:
            if home in busy or away in busy:
                match = replace(match, status=Status.WAITING)
            busy.update((home, away))
        matches.append(match)
    return tuple(matches)


def _schedule(entrants: Sequence[Entrant]) -> Iterator[tuple[int, Entrant, Entrant]]:
    circle: list[Entrant | None] = [*entrants, *[None] * (len(entrants) % 2)]
    for number in range(1, len(circle)):
        for index in range(len(circle) // 2):
            home, away = circle[index], circle[-1 - index]
            if home is not None and away is not None:
                yield number, home, away
        circle.insert(1, circle.pop())

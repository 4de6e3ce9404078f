"""Swiss: each round pairs those with equal points, and nobody is knocked out.

A round is the pairing of least cost. Each concern outweighs all those below it:

1. only those with the fewest byes may get the bye (no price buys an exception);
2. as few rematches as possible;
3. the bye goes to the lowest in the table, but not to a latecomer who has yet to play;
4. points as close as possible;
5. among equals the top half meets the bottom half: of eight, 1-5, 2-6, 3-7 and 4-8.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from arbiter.tournaments.pairing.draw import Draw, Match, Side, Stage, Standing, Status, Table
from arbiter.tournaments.pairing.ledger import Ledger, Pairing, Reason, SwissRound
from arbiter.tournaments.pairing.matching import cheapest_pairs
from arbiter.tournaments.pairing.plan import Plan
from arbiter.tournaments.pairing.scoring import decide_match
from arbiter.tournaments.pairing.standings import tabulate

_POINTS_COST, _BYE_COST, _REMATCH_COST = 10**5, 10**12, 10**15


def swiss(plan: Plan, ledger: Ledger) -> Draw:
    rounds = ledger.swiss_rounds
    matches = [
        match
        for number, pairings in enumerate(rounds, start=1)
        for match in _matches(number, pairings, plan, ledger)
    ]
    table = _table(matches, plan, ledger)
    if not all(match.is_decided for match in matches):
        return Draw(tuple(matches), (table,), swiss_rounds=rounds)
    departed = ledger.departed
    present = [row for row in table if row.entrant not in departed]
    if len(rounds) >= round_count(plan, ledger) or len(present) < 2:
        return Draw(tuple(matches), (table,), tuple(row.entrant for row in table), rounds)
    pairings = pair_round(present, rounds)
    matches += _matches(len(rounds) + 1, pairings, plan, ledger)
    table = _table(matches, plan, ledger)
    return Draw(tuple(matches), (table,), swiss_rounds=(*rounds, pairings))


def round_count(plan: Plan, ledger: Ledger) -> int:
    """How many rounds a Swiss has.

    Enough to leave one entrant unbeaten, unless chosen; never more than a round robin.
    """
    size = len(ledger.entrants)
    return min(plan.swiss_rounds or (len(ledger.starters) - 1).bit_length(), size - 1 + size % 2)


def pair_round(table: Sequence[Standing], earlier: Sequence[SwissRound]) -> SwissRound:
    pairings = [pairing for pairings in earlier for pairing in pairings]
    met = Counter(frozenset((each.home, each.away)) for each in pairings)
    byes = Counter(each.home for each in pairings if each.away is None)
    equals = Counter(row.points for row in table)
    size = len(table)

    def meetings(high: int, low: int) -> int:
        return met[frozenset((table[high].entrant, table[low].entrant))]

    def cost(high: int, low: int) -> int:
        gap = table[high].points - table[low].points
        ideal_distance = 1 if gap else equals[table[high].points] // 2
        misfit = min((low - high - ideal_distance) ** 2, _POINTS_COST // size)
        return meetings(high, low) * _REMATCH_COST + gap**2 * _POINTS_COST + misfit

    def pairing(high: int, low: int) -> Pairing:
        home = table[high]
        if low == size:
            reason = Reason.ANOTHER_BYE if byes[home.entrant] else Reason.ODD_ONE_OUT
            return Pairing(home.entrant, None, reason)
        away = table[low]
        if meetings(high, low):
            return Pairing(home.entrant, away.entrant, Reason.REMATCH)
        if home.points != away.points:
            return Pairing(home.entrant, away.entrant, Reason.UNEQUAL_POINTS)
        return Pairing(home.entrant, away.entrant)

    costs = [(high, low, cost(high, low)) for high, low in combinations(range(size), 2)]
    if size % 2:
        fewest = min(byes[row.entrant] for row in table)
        costs += [
            (place, size, (size - place + (0 if row.played else size)) * _BYE_COST)
            for place, row in enumerate(table)
            if byes[row.entrant] == fewest
        ]
    pairs = cheapest_pairs(size + size % 2, costs)
    return tuple(pairing(*pair) for pair in sorted(pairs, key=lambda pair: pair[1] == size))


def _table(matches: Sequence[Match], plan: Plan, ledger: Ledger) -> Table:
    open_rounds = {match.round for match in matches if not match.is_decided}
    complete = len({match.round for match in matches} - open_rounds)
    rounds = complete if plan.counts_unplayed_rounds else None
    return tabulate(ledger.entrants, matches, plan.stated_tie_breaks, rounds=rounds)


def _matches(number: int, pairings: SwissRound, plan: Plan, ledger: Ledger) -> Iterator[Match]:
    for board, pairing in enumerate(pairings, start=1):
        place = (f"swiss-{number}-{board}", Stage.TABLE, number)
        home, away, reason = Side(pairing.home), Side(pairing.away), pairing.reason
        if pairing.away is None:
            yield Match(*place, home, away, reason=reason, status=Status.BYE, winner=pairing.home)
        else:
            match = Match(*place, home, away, best_of=plan.best_of, reason=reason)
            yield decide_match(match, plan, ledger)

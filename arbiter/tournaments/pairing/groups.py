"""Round-robin groups, whose best go on to a knockout."""

from collections.abc import Sequence
from itertools import product
from math import ceil

from arbiter.tournaments.pairing.draw import Draw, Qualifier, Side, Table
from arbiter.tournaments.pairing.elimination import knockout, seed_order
from arbiter.tournaments.pairing.ledger import Entrant, Ledger
from arbiter.tournaments.pairing.matching import cheapest_pairs
from arbiter.tournaments.pairing.plan import Plan
from arbiter.tournaments.pairing.round_robin import all_play_all
from arbiter.tournaments.pairing.standings import tabulate


def groups_then_knockout(plan: Plan, ledger: Ledger) -> Draw:
    groups = _snake(ledger.entrants, ceil(len(ledger.starters) / plan.group_size))
    played = [all_play_all(each, plan, ledger, group=index) for index, each in enumerate(groups)]
    tables = tuple(
        tabulate(group, matches, plan.stated_tie_breaks)
        for group, matches in zip(groups, played, strict=True)
    )
    matches = tuple(match for group in played for match in group)
    are_over = all(match.is_decided for match in matches)

    best = [best_of_group(table, plan, ledger) for table in tables]
    seeds = [
        Side(best[each.group][each.place - 1] if are_over else None, each)
        for each in _kept_apart([len(group) for group in best])
    ]
    finals = knockout(seeds, plan, ledger)
    is_over = are_over and all(match.is_decided for match in finals.matches)
    ranking = finals.ranking + _also_ran(tables, finals.ranking, ledger) if is_over else ()
    return Draw(matches + finals.matches, tables, ranking)


def best_of_group(table: Table, plan: Plan, ledger: Ledger) -> list[Entrant]:
    """Those who go on from a group if its table stays as it is."""
    gone = {each.entrant for each in ledger.departures if not each.had_qualified}
    return [row.entrant for row in table if row.entrant not in gone][: plan.advancing]


def _snake(entrants: Sequence[Entrant], count: int) -> list[list[Entrant]]:
    """Deal the seeds to and fro (A, B, C, C, B, A), so that the groups are equally strong."""
    groups: list[list[Entrant]] = [[] for _ in range(count)]
    for seed, entrant in enumerate(entrants):
        lap, step = divmod(seed, count)
        groups[count - 1 - step if lap % 2 else step].append(entrant)
    return groups


def _kept_apart(sizes: Sequence[int]) -> list[Qualifier]:
    """The knockout's seeds: winners, then runners-up, each far from the rest of their group."""
    line = {seed: index for index, seed in enumerate(seed_order(sum(sizes)))}
    depth = len(line).bit_length()
    seeds = [Qualifier(group, 1) for group, size in enumerate(sizes) if size]

    def nearness(seed: int, group: int) -> int:
        mates = (line[index] for index, each in enumerate(seeds) if each.group == group)
        return sum(1 << 8 * (depth - (line[seed] ^ mate).bit_length()) for mate in mates)

    for place in range(2, max(sizes) + 1):
        tier = [group for group, size in enumerate(sizes) if size >= place]
        count = len(tier)
        costs = [
            (step, count + index, nearness(len(seeds) + step, tier[index]))
            for step, index in product(range(count), repeat=2)
        ]
        pairs = cheapest_pairs(2 * count, costs)
        seeds += [Qualifier(tier[index - count], place) for _, index in pairs]
    return seeds


def _also_ran(
    tables: Sequence[Table], qualified: Sequence[Entrant], ledger: Ledger
) -> tuple[Entrant, ...]:
    """Those who did not get out of their groups, best first.

    By place in the group, then by points a match, since groups differ in size, then by seed.
    """
    rows = sorted(
        (place, -row.points / max(row.played, 1), ledger.entrants.index(row.entrant), row.entrant)
        for table in tables
        for place, row in enumerate(table)
        if row.entrant not in qualified
    )
    return tuple(entrant for *_, entrant in rows)

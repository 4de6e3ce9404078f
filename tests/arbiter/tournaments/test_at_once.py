"""Results that arrive together, taken in by real workers.

To run it on PostgreSQL and Redis: `python -m rig.services pytest THIS_FILE`.
"""

import time
from functools import partial

import pytest

from arbiter.tournaments.selectors.ladders import ladder_of
from arbiter.tournaments.selectors.progress import progress_of
from tests.arbiter.tournaments.holding import give_up, hold, news, player_of, ranking
from tests.racing import at_once


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, "the workers never caught up"
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("format", "duels_by_round"), [("single_elimination", (4, 2, 1)), ("swiss", (4, 4, 4))]
)
def test_simultaneous_results_are_each_counted_once(workers, chronicle, format, duels_by_round):
    tournament = hold(chronicle, 8, format=format)
    under_way = tournament.bouts.filter(status="running", duel__status="running")

    for duels in duels_by_round:
        wait_until(lambda duels=duels: under_way.count() == duels)
        bouts = list(under_way.select_related("home", "away", "duel"))
        assert len({side for bout in bouts for side in (bout.home, bout.away)}) == 2 * duels
        at_once(*(partial(give_up, b, max(b.home, b.away, key=lambda e: e.seed)) for b in bouts))
    wait_until(lambda: ranking(tournament))

    ladder = ladder_of(chronicle=chronicle, system="toy")
    assert ranking(tournament)[0] == "Mage1"
    assert sum(rung.record.won for rung in ladder) == chronicle.duels.count() == sum(duels_by_round)
    for entry in progress_of(tournament).field:
        told = news(player_of(tournament, entry.name))
        assert len(told) == len(set(told))
        assert told[-1].startswith("Mage1 is the champion.")

from dataclasses import replace

import pytest

from arbiter.tournaments.pairing.draw import Match, Side, Stage, Status
from arbiter.tournaments.pairing.plan import TieBreak
from arbiter.tournaments.pairing.standings import tabulate


def match(home, away, score):
    winner = None if score[0] == score[1] else home if score[0] > score[1] else away
    sides = Side(home), Side(away)
    return Match("", Stage.TABLE, 1, *sides, status=Status.PLAYED, winner=winner, score=score)


# 1 and 2 have a win each. 2 beat 1 narrowly; 1 crushed 3, who has drawn with 4.
MATCHES = [match(2, 1, (2, 1)), match(1, 3, (3, 0)), match(3, 4, (1, 1))]


def test_a_win_is_worth_three_points_and_a_draw_one():
    table = tabulate([1, 2, 3, 4], MATCHES, [TieBreak.SEED])

    assert [(row.won, row.drawn, row.lost, row.points) for row in table] == [
        (1, 0, 1, 3),
        (1, 0, 0, 3),
        (0, 1, 1, 1),
        (0, 1, 0, 1),
    ]


@pytest.mark.parametrize(
    ("tie_break", "leader", "settled_by"),
    [
        (TieBreak.HEAD_TO_HEAD, 2, TieBreak.HEAD_TO_HEAD),
        (TieBreak.DUEL_DIFFERENCE, 1, TieBreak.DUEL_DIFFERENCE),  # +2 against +1
        (TieBreak.BUCHHOLZ, 1, TieBreak.BUCHHOLZ),  # 3 + 1 against 3
        (TieBreak.SONNEBORN_BERGER, 2, TieBreak.SONNEBORN_BERGER),  # 3 against 1
        (TieBreak.WINS, 1, TieBreak.SEED),
    ],
)
def test_the_first_tie_break_that_differs_settles_the_place(tie_break, leader, settled_by):
    first = tabulate([1, 2, 3, 4], MATCHES, [tie_break, TieBreak.SEED])[0]

    assert (first.entrant, first.settled_by) == (leader, settled_by)


def test_an_unplayed_round_counts_as_a_match_against_ones_own_points():
    bye = Match("", Stage.TABLE, 1, Side(3), Side(), status=Status.BYE, winner=3)
    fought = [replace(each, duels=1) for each in (match(1, 2, (1, 0)), match(3, 1, (1, 0)))]

    table = tabulate([1, 2, 3], [bye, *fought], [TieBreak.SEED], rounds=2)

    figures = [(r.figures[TieBreak.BUCHHOLZ], r.figures[TieBreak.SONNEBORN_BERGER]) for r in table]
    assert figures == [(6 + 3, 6 + 3), (0 + 6, 0), (3 + 0, 0)]

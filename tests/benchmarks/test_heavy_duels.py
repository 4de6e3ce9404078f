"""A hard bot's work in the costly duels, counted in function calls so that no clock is needed."""

import cProfile
from random import Random

import pytest

from benchmarks import heavy_duels
from rules.core.bots import Level, choose_order


def calls_to_answer(duel, step):
    *_, (seat, view) = duel.views(step)
    with cProfile.Profile() as profile:
        choose_order(duel.game, view, seat, Level.HARD, Random(0), effort=0.4)
    return sum(each.callcount for each in profile.getstats())


@pytest.fixture(scope="module")
def plain():
    return calls_to_answer(heavy_duels.plain(), step=2)


@pytest.mark.parametrize("duel", heavy_duels.heavy(), ids=lambda duel: duel.name)
def test_a_hard_bot_does_at_most_twice_the_work_of_a_plain_duel(duel, plain):
    assert calls_to_answer(duel, step=8 if duel.opening else 2) <= 2 * plain

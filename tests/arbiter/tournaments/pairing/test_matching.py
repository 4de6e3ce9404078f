from itertools import combinations
from random import Random

import pytest

from arbiter.tournaments.pairing import matching


@pytest.mark.parametrize("seed", range(5))
def test_networkx_pairs_as_cheaply_as_rustworkx(seed, monkeypatch):
    chance = Random(seed)
    costs = [(*pair, chance.randrange(10**12)) for pair in combinations(range(12), 2)]
    usual = matching.cheapest_pairs(12, costs)

    monkeypatch.setattr(matching, "rustworkx", None)

    assert matching.cheapest_pairs(12, costs) == usual
    assert len(usual) == 6

"""What playing a game costs, so that bots can keep to a budget without a clock.

The unit is about one step of the smallest game. The divisors were fitted to measured times.
"""

from math import comb

from rules.house.game import Game, Stage


def step_work(game: Game, *, events: int, dice: int) -> float:
    """The work of one step. Only one with many events can have read its formulas many times."""
    return max(1, events / 12) + dice / 10 + game.size / 100 * max(1, events / 100)


def order_work(stage: Stage) -> float:
    """The work of drawing one order at random, which lists every answer to each pick."""
    return sum(comb(len(pick.moves), pick.count) for pick in stage.picks) / 150

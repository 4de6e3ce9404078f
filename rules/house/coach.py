"""What bots and "what if" need of a house game."""

from collections.abc import Sequence
from random import Random

from rules.core.codec import Json
from rules.core.parts import Coach
from rules.core.setup import Entrant
from rules.house.board import full_mark
from rules.house.engine.fight import Fight
from rules.house.game import Game
from rules.house.orders import random_order, write_order
from rules.house.sheets import even_sheet
from rules.house.state import State, View
from rules.house.work import order_work, step_work

NAMES = ("Wren Ashdown", "Corin Vale")
_ORDERS_WEIGHED = 12
_PLAIN_WORK = 4  # of a simulated step of a template, in the units of `rules.house.work`


def entrants(game: Game) -> list[Entrant]:
    stats = even_sheet(game)
    return [Entrant(name, {"stats": stats} if stats else {}) for name in NAMES]


class HouseCoach(Coach[State, View]):
    def __init__(self, game: Game) -> None:
        self.ready_made = entrants(game)
        self.horizon = 2 * game.turns_a_round * sum(bool(s.picks) for s in game.stages) or 1
        self._game = game

    def random_order(self, view: View, random: Random) -> Json:
        fight = Fight(view.state)
        return write_order(random_order(fight, fight.side(view.seat), random))

    def sensible_orders(self, view: View, random: Random) -> Sequence[Json]:
        """Nothing says which move is the obvious one, so they come in any order."""
        fight = Fight(view.state)
        side, found = fight.side(view.seat), {}
        moves = [move for pick in fight.stage.picks for move in pick.moves]
        favourites = random.sample(moves, min(len(moves), _ORDERS_WEIGHED - 2))
        for favourite in [None, *favourites, None]:
            order = random_order(fight, side, random, favourite)
            found[tuple(order.values())] = order
        passing = dict.fromkeys(order, ())
        if all(pick.is_optional for pick in order):
            found[tuple(passing.values())] = dict(passing)
        return [write_order(order) for order in found.values()]

    def imagine(self, view: View, random: Random) -> State:
        return view.state

    def prospects(self, state: State, seat: str) -> float:
        fight = Fight(state)
        side = fight.side(seat)
        foe = fight.foe(side)
        gauges = {e.gauge for e in fight.game.endings if e.gauge} or list(fight.game.gauges)[:1]
        lead = 0.0
        for gauge in sorted(gauges):
            marks = [
                n for each in fight.sides for n in (full_mark(fight, each, gauge), each[gauge])
            ]
            lead += float(side[gauge] - foe[gauge]) / max(1.0, *map(float, marks))
        return max(-1.0, min(1.0, lead / len(gauges)))

    def work(self, state: State, *, events: int, dice: int) -> float:
        game = self._game
        guess = _ORDERS_WEIGHED * (order_work(game.stages[state.stage]) + game.size / 1000)
        return (len(state.asked) * guess + step_work(game, events=events, dice=dice)) / _PLAIN_WORK

"""What bots and "what if" need to know of the toy."""

from rules.core.parts import Coach
from rules.core.setup import Entrant
from tests.toy.game import State, View


class ToyCoach(Coach[State, View]):
    ready_made = (Entrant("Tin Soldier", {"hearts": 3}), Entrant("Rag Doll", {"hearts": 3}))
    horizon = 2

    def random_order(self, view, random):
        return random.choice(self.sensible_orders(view, random))

    def sensible_orders(self, view, random):
        tired = view.state.fighter(view.seat).guarded
        moves = ("strike", "rest") if tired else ("strike", "guard", "rest")
        return [{"move": move} for move in moves]

    def imagine(self, view, random):
        return view.state

    def prospects(self, state, seat):
        side = state.fighter(seat).side
        lead = sum(each.hearts if each.side == side else -each.hearts for each in state.fighters)
        return lead / sum(each.hearts for each in state.fighters)

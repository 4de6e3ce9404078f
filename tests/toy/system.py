"""The toy's answers to the contract."""

from fractions import Fraction

from rules.core.boards import Board, Fact, Gauge, Panel
from rules.core.codec import Value, dump, load
from rules.core.events import Event
from rules.core.forms import Choice, Field, Form, Kind, Section
from rules.core.refusals import Objection, Refused
from rules.core.rulings import Adjust
from rules.core.system import Advance, Amendment, Bench, Chapter, Outcome, System, Verdict
from tests.toy import game
from tests.toy.coach import ToyCoach
from tests.toy.game import Fighter, Order, Sheet, State, View

MOVES = (
    Choice("strike", "Strike", "Take a heart from each foe who does not guard.", "Y2"),
    Choice("guard", "Guard", "Stop every strike this round.", "Y3"),
    Choice("rest", "Rest", "Do nothing.", "Y1"),
)


class Toy(System[State, View, Order]):
    id = "toy"
    name = "Toy Duel"
    summary = "Strike, guard or rest, all at once, until one side is left."
    credit = "Made for Duel Arcane's tests."
    most_seats = 4
    state_type = State
    coach = ToyCoach()

    def rulebook(self, definitions):
        return [Chapter("The game", game.RULES)]

    def sheet_form(self, definitions):
        most = game.MAX_HEARTS
        hearts = Field("hearts", "Hearts", Kind.INTEGER, initial=3, minimum=1, maximum=most)
        return Form((Section("Fighter", (hearts,)),))

    def read_sheet(self, sheet, definitions):
        return {"hearts": load(sheet, Sheet, what="The sheet").hearts}

    def describe_sheet(self, sheet, definitions):
        return [Fact("Hearts", str(load(sheet, Sheet).hearts))]

    def options_form(self):
        return Form(())

    def read_options(self, options):
        return dump(load(options, Value, what="The options"))

    def start(self, setup, dice):
        self.read_options(setup.options)
        return Advance(State(tuple(map(_fighter, setup.seats))))

    def asked(self, state):
        return [fighter.name for fighter in state.standing]

    def view(self, state, seat):
        return View(state, seat)

    def order_form(self, view, waivers):
        tired = view.state.fighter(view.seat).guarded and not waivers.allow(view.seat, "Y4")
        moves = tuple(move for move in MOVES if not (tired and move.value == "guard"))
        move = Field("move", "Move", Kind.ONE, choices=moves, required=True)
        whisper = Field("whisper", "Whisper", help="Everyone hears it a round later.")
        return Form((Section("Your move", (move, whisper)),))

    def read_order(self, view, order):
        return load(order, Order, what="The order")

    def check(self, view, order):
        if not order.move:
            return Verdict([Objection("Choose a move: strike, guard or rest.", "Y1", "move")])
        if order.move == "guard" and view.state.fighter(view.seat).guarded:
            return Verdict([Objection("You cannot guard twice running.", "Y4", "move")])
        return Verdict()

    def preview(self, view, order):
        return [
            Fact(move.label, move.help, move.rule) for move in MOVES if move.value == order.move
        ]

    def default_order(self, view):
        return {"move": "rest"}

    def advance(self, state, orders, dice, waivers):
        return game.play_round(state, orders, dice, waivers)

    def outcome(self, state):
        sides = {fighter.side for fighter in state.standing}
        if len(sides) > 1:
            return None
        winners = tuple(fighter.name for fighter in state.fighters if fighter.side in sides)
        return Outcome(winners, "No foe has a heart left." if winners else "Everyone fell at once.")

    def clock(self, state):
        return state.played

    def title(self, state):
        return f"Round {state.played + 1}"

    def board(self, view):
        return Board(tuple(map(_panel, view.state.fighters)))

    def tally(self, view):
        return {fighter.name: {"hearts": fighter.hearts} for fighter in view.state.fighters}

    def public_order(self, order):
        return {key: value for key, value in order.items() if key != "whisper"}

    def bench(self, view):
        tired = Field("tired", "Too tired to guard", Kind.FLAG)
        return Bench(
            numbers=(Choice("hearts", "Hearts"),),
            amendments=(Amendment("arms", "Tire or refresh", Form((Section("Arms", (tired,)),))),),
            rules_to_set_aside=(Choice("Y3", "A guard stops nothing", rule="Y3"),),
            rolls=(Choice("omen", "The omen"),),
            admits=True,
        )

    def amend(self, state, ruling):
        if isinstance(ruling, Adjust):
            if ruling.amount.denominator != 1:
                raise Refused("Hearts are whole numbers.", field="amount")
            return game.change_hearts(state, ruling.seat, int(ruling.amount))
        if ruling.change != "arms" or not ruling.seat:
            raise Refused("The only change here is “arms”, for one fighter.", field="change")
        tired = bool(ruling.details.get("tired"))
        text = f"{ruling.seat}'s arms are {'tired' if tired else 'fresh'}."
        event = Event("arms", text, seat=ruling.seat, rule="Y4")
        return Advance(state.changed(ruling.seat, guarded=tired), [event])

    def retire(self, state, seat):
        return Advance(state.changed(seat, hearts=0))

    def admit(self, state, entrant):
        return Advance(State((*state.fighters, _fighter(entrant)), state.played))


def _fighter(entrant):
    hearts = load(entrant.sheet, Sheet, what=f"{entrant.name}'s sheet").hearts
    return Fighter(entrant.name, entrant.side, hearts, full=hearts)


def _panel(fighter):
    return Panel(
        fighter.name,
        gauges=(Gauge("Hearts", Fraction(fighter.hearts), Fraction(fighter.full)),),
        statuses=("Tired arms",) if fighter.guarded else (),
        team="" if fighter.side == fighter.name else fighter.side,
        out="" if fighter.hearts else "Out of hearts",
    )

"""The Duel Arcane as a rule system."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.core.boards import Board, Fact
from rules.core.codec import Json, dump
from rules.core.dice import Dice
from rules.core.forms import Form
from rules.core.rulings import Adjust, Amend, Waivers
from rules.core.setup import Setup
from rules.core.system import Advance, Bench, Chapter, Outcome, System, Verdict
from rules.mage import bench, board, checks, opening, order_form, orders, preview, sheets, turns
from rules.mage.coach import MageCoach
from rules.mage.drawing import draw_bare_rings
from rules.mage.options import OPTIONS_FORM, read_options
from rules.mage.orders import Opening, Order, Turn, plain_order
from rules.mage.pasting import SheetReader
from rules.mage.rulebook import RULEBOOK
from rules.mage.state import State, View
from rules.mage.throws import Roller


class Mage(System[State, View, Order]):
    id = "mage"
    name = "Mage: Duel Arcane"
    summary = "Pick a Sword and a Shield from the ten Arcana, then wear down your rival's will."
    credit = "The Diamond Order Duel Arcane: house rules by Jerad Sayler for Mage: The Awakening."
    state_type = State
    coach = MageCoach()
    reader = SheetReader()
    has_secret_sheets = False

    def rulebook(self, definitions: Sequence[Json]) -> Sequence[Chapter]:
        return RULEBOOK

    def rulebook_drawing(self) -> Json:
        return draw_bare_rings()

    def sheet_form(self, definitions: Sequence[Json]) -> Form:
        return sheets.SHEET_FORM

    def read_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Json:
        return sheets.write_sheet(sheets.read_sheet(sheet))

    def describe_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[Fact]:
        return sheets.describe(sheets.read_sheet(sheet))

    def options_form(self) -> Form:
        return OPTIONS_FORM

    def read_options(self, options: Json) -> Json:
        standard: Json = dump(read_options(options))
        return standard

    def start(self, setup: Setup, dice: Dice) -> Advance[State]:
        return opening.square_the_circle(setup)

    def asked(self, state: State) -> Sequence[str]:
        if self.outcome(state):
            return []
        return [each.name for each in state.duelists] if state.is_opening else [state.to_act]

    def view(self, state: State, seat: str | None) -> View:
        return View(state, seat)

    def order_form(self, view: View, waivers: Waivers) -> Form:
        return order_form.order_form(view, waivers)

    def read_order(self, view: View, order: Json) -> Order:
        return orders.read_order(view, order)

    def check(self, view: View, order: Order) -> Verdict:
        return checks.check(view, order)

    def preview(self, view: View, order: Order) -> Sequence[Fact]:
        return preview.preview(view, order, Waivers())

    def preview_waived(self, view: View, order: Order, waivers: Waivers) -> Sequence[Fact]:
        return preview.preview(view, order, waivers)

    def default_order(self, view: View) -> Json:
        return plain_order(view)

    def order_from_form(self, view: View, filled: Json) -> Json:
        return order_form.from_form(filled)

    def order_to_form(self, view: View, order: Json) -> Json:
        return order_form.to_form(view, order)

    def advance(
        self, state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
    ) -> Advance[State]:
        roller = Roller(dice, waivers)
        if isinstance(turn := orders.get(state.to_act), Turn):
            return turns.play_turn(state, turn, roller)
        openings = {seat: order for seat, order in orders.items() if isinstance(order, Opening)}
        return opening.open_duel(state, openings, roller)

    def outcome(self, state: State) -> Outcome | None:
        return turns.outcome(state)

    def clock(self, state: State) -> int:
        return state.played

    def title(self, state: State) -> str:
        if state.is_opening:
            return "Arms and Trash Talk"
        return f"Round {state.round}, {state.to_act}'s turn"

    def board(self, view: View) -> Board:
        return board.board(view.state)

    def tally(self, view: View) -> Mapping[str, Json]:
        return board.tally(view.state)

    def bench(self, view: View) -> Bench:
        return bench.bench(view.state)

    def amend(self, state: State, ruling: Adjust | Amend) -> Advance[State]:
        return bench.amend(state, ruling)

    def retire(self, state: State, seat: str) -> Advance[State]:
        return Advance(state.having(replace(state.duelist(seat), left="Withdrew")))

"""House games as a rule system. One instance is the family, and others are single games."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.core.boards import Board, Fact
from rules.core.codec import Json
from rules.core.dice import Dice
from rules.core.forms import Form
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend, Waivers
from rules.core.setup import Setup
from rules.core.system import Advance, Bench, Chapter, Outcome, System, Verdict
from rules.house import bench, board, order_form, orders, sheets
from rules.house.building.compiling import read_game
from rules.house.coach import HouseCoach
from rules.house.designer import HouseDesigner
from rules.house.engine import turns
from rules.house.engine.picks import Order
from rules.house.game import Game
from rules.house.preview import preview
from rules.house.rulebook.chapters import rulebook
from rules.house.samples import shipped
from rules.house.state import State, View


class House(System[State, View, Order]):
    """The system that runs a chronicle's own games. With no definition, it plays a template."""

    id = "house"
    name = "House game"
    summary = "Your own dice and rules, set up in forms. This one shows what a house game can be."
    credit = "A house game is made by the chronicle that plays it."
    state_type = State
    has_secret_sheets = False
    designer = HouseDesigner()

    _definitions: Sequence[Json] = ()

    def defined_by(self, definitions: Sequence[Json]) -> "House":
        """The system for the game that this definition makes.

        Lists of duels and sheets want only the name, so the game is built when it is used.
        """
        if not definitions:
            return self
        defined = House()
        defined.id, defined._definitions = self.id, definitions
        defined.name, defined.summary = definitions[0]["name"], definitions[0].get("about", "")
        return defined

    @cached_property
    def coach(self) -> HouseCoach:  # type: ignore[override]
        return HouseCoach(self._game)

    @cached_property
    def _game(self) -> Game:
        return self._game_in(self._definitions or shipped("templates")[1:2])

    def _game_in(self, definitions: Sequence[Json]) -> Game:
        if len(definitions) > 1:
            raise Refused("A house duel has one definition: its game.", field="definitions")
        return read_game(definitions[0]) if definitions else self._game

    def rulebook(self, definitions: Sequence[Json]) -> Sequence[Chapter]:
        return rulebook(self._game_in(definitions))

    def sheet_form(self, definitions: Sequence[Json]) -> Form:
        return sheets.sheet_form(self._game_in(definitions))

    def read_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Json:
        return sheets.read_sheet(self._game_in(definitions), sheet)

    def describe_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[Fact]:
        return sheets.describe_sheet(self._game_in(definitions), sheet)

    def options_form(self) -> Form:
        return sheets.terms_form(self._game)

    def read_options(self, options: Json) -> Json:
        return sheets.read_terms(self._game, options)

    def start(self, setup: Setup, dice: Dice) -> Advance[State]:
        return turns.start(self._game_in(setup.definitions), setup, dice)

    def asked(self, state: State) -> Sequence[str]:
        return state.asked

    def view(self, state: State, seat: str | None) -> View:
        return View(state, seat)

    def order_form(self, view: View, waivers: Waivers) -> Form:
        return order_form.order_form(view, waivers)

    def read_order(self, view: View, order: Json) -> Order:
        return orders.read_order(view, order)

    def check(self, view: View, order: Order) -> Verdict:
        return orders.check(view, order)

    def preview(self, view: View, order: Order) -> Sequence[Fact]:
        return preview(view, order, Waivers())

    def preview_waived(self, view: View, order: Order, waivers: Waivers) -> Sequence[Fact]:
        return preview(view, order, waivers)

    def default_order(self, view: View) -> Json:
        return orders.default_order(view)

    def order_from_form(self, view: View, filled: Json) -> Json:
        return order_form.from_form(filled)

    def order_to_form(self, view: View, order: Json) -> Json:
        return order_form.to_form(view, order)

    def advance(
        self, state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
    ) -> Advance[State]:
        return turns.advance(state, orders, dice, waivers)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> int:
        return state.steps

    def title(self, state: State) -> str:
        return board.title(state)

    def board(self, view: View) -> Board:
        return board.board(view.state)

    def tally(self, view: View) -> Mapping[str, Json]:
        return board.tally(view.state)

    def examples(self) -> Sequence[Json]:
        return shipped("examples")[1:2]

    def bench(self, view: View) -> Bench:
        return bench.bench(view.state)

    def amend(self, state: State, ruling: Adjust | Amend) -> Advance[State]:
        return bench.amend(state, ruling)

    def retire(self, state: State, seat: str) -> Advance[State]:
        return bench.retire(state, seat)

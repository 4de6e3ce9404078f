"""The spell duel as a rule system."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy

from msgspec.structs import replace

from rules.core.boards import Board, Fact
from rules.core.codec import Json, dump
from rules.core.dice import Dice
from rules.core.events import Secret
from rules.core.forms import Form
from rules.core.rulings import Adjust, Amend, Waivers
from rules.core.setup import Setup
from rules.core.system import Advance, Bench, Chapter, Outcome, System, Verdict
from rules.spell_duel import amending, bench, board, checks, preview, purposes, reading, rounds
from rules.spell_duel.cards import PLACE
from rules.spell_duel.coach import SpellCoach
from rules.spell_duel.endings import harm_carried
from rules.spell_duel.forms import filling
from rules.spell_duel.forms.options import OPTIONS_FORM
from rules.spell_duel.forms.order import order_form
from rules.spell_duel.forms.sheet import sheet_form
from rules.spell_duel.importing.reader import SheetReader
from rules.spell_duel.library import read_library
from rules.spell_duel.options import read_options
from rules.spell_duel.orders import Order
from rules.spell_duel.rolls import Thrown
from rules.spell_duel.rulebook import rulebook
from rules.spell_duel.sheet_facts import describe_sheet, sheet_warnings
from rules.spell_duel.sheets import check_learning, read_sheet
from rules.spell_duel.state import VERSION, State, View, asked, view_of
from rules.spell_duel.step_state import StepState
from rules.spell_duel.workshop import SpellWorkshop


class SpellDuel(System[State, View, Order]):
    id = "spell_duel"
    name = "Savage Worlds spell duel"
    summary = "Two rounds of feints and wards for a better Hole Card, then one round to strike."
    credit = (
        "The three-round spell duel is written for Savage Worlds, by Shane Lacy Hensley and "
        "Pinnacle Entertainment Group. This is an unofficial aid, in our own words."
    )
    version = VERSION
    most_seats = 6
    state_type = State

    workshop = SpellWorkshop()
    coach = SpellCoach()
    reader = SheetReader()
    has_secret_sheets = False

    def at_version(self, version: int) -> "SpellDuel":
        earlier = copy(self)
        earlier.version = 1 if version == 1 else VERSION
        return earlier

    def rulebook(self, definitions: Sequence[Json]) -> Sequence[Chapter]:
        return rulebook(read_library(definitions))

    def sheet_form(self, definitions: Sequence[Json]) -> Form:
        return sheet_form(read_library(definitions))

    def read_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Json:
        powers = read_library(definitions).powers
        check_learning(understood := read_sheet(sheet, powers), powers)
        standard: Json = dump(understood)
        return standard

    def describe_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[Fact]:
        library = read_library(definitions)
        return describe_sheet(read_sheet(sheet, library.powers), library)

    def sheet_warnings(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[str]:
        library = read_library(definitions)
        return sheet_warnings(read_sheet(sheet, library.powers), library)

    def options_form(self) -> Form:
        return OPTIONS_FORM

    def read_options(self, options: Json) -> Json:
        standard: Json = dump(read_options(options))
        return standard

    def start(self, setup: Setup, dice: Dice) -> Advance[State]:
        return rounds.start(setup, dice, self.version)

    def asked(self, state: State) -> Sequence[str]:
        return asked(state.table)

    def view(self, state: State, seat: str | None) -> View:
        return view_of(state, seat)

    def order_form(self, view: View, waivers: Waivers) -> Form:
        return order_form(view, waivers)

    def read_order(self, view: View, order: Json) -> Order:
        return reading.read_order(view, order)

    def check(self, view: View, order: Order) -> Verdict:
        return checks.check(view, order)

    def preview(self, view: View, order: Order) -> Sequence[Fact]:
        return preview.preview(view, order, Waivers())

    def preview_waived(self, view: View, order: Order, waivers: Waivers) -> Sequence[Fact]:
        return preview.preview(view, order, waivers)

    def default_order(self, view: View) -> Json:
        if view.table.phase == "reveal":
            return {"card": min(view.hand, key=PLACE.__getitem__)}
        idle: dict[str, Json] = {"turn": {"actions": []}, "counter": {"counter": None}}
        return idle.get(view.table.phase, {})

    def order_from_form(self, view: View, filled: Json) -> Json:
        return filling.order_from_form(view, filled)

    def order_to_form(self, view: View, order: Json) -> Json:
        return filling.order_to_form(view, order)

    def advance(
        self, state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
    ) -> Advance[State]:
        step = StepState(state.table, state.secrets, Thrown(), dice, waivers)
        rounds.advance(step, orders)
        return step.finish()

    def roll_names(self, view: View) -> Collection[str]:
        return purposes.NAMES

    def outcome(self, state: State) -> Outcome | None:
        return state.table.outcome

    def clock(self, state: State) -> int:
        return state.table.clock

    def prose_secret(self, state: State, seat: str) -> Secret | None:
        """Keep a watched turn's prose secret until it resolves, since it may tell the plan."""
        table = state.table
        if table.phase == "turn" and table.watchers(seat):
            return Secret((seat,), until=table.clock + 1)
        return None

    def title(self, state: State) -> str:
        return board.title(state.table)

    def board(self, view: View) -> Board:
        return board.board(view)

    def tally(self, view: View) -> Mapping[str, Json]:
        return board.tally(view)

    def public_setup(self, setup: Setup, view: View) -> Setup:
        return replace(setup, deck=())

    def bench(self, view: View) -> Bench:
        return bench.bench(view.table)

    def amend(self, state: State, ruling: Adjust | Amend) -> Advance[State]:
        return amending.amend(state, ruling)

    def retire(self, state: State, seat: str) -> Advance[State]:
        return amending.retire(state, seat)

    def sheet_after(self, state: State, seat: str, sheet: Json) -> Json:
        return self.rested(sheet) | harm_carried(state.table, seat)

    def rested(self, sheet: Json) -> Json:
        return {name: value for name, value in sheet.items() if name not in ("wounds", "fatigue")}

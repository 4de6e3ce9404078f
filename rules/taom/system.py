"""TAoM as a rule system. Each method hands its work to another module."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files

from rules.core.boards import Board, Fact
from rules.core.codec import Json, dump
from rules.core.dice import Dice
from rules.core.events import Secret
from rules.core.forms import Form
from rules.core.quantities import exact
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend, Waivers
from rules.core.setup import Entrant, Setup
from rules.core.system import Advance, Bench, Chapter, Outcome, System, Verdict
from rules.taom import bench, boards, checks, exports, previews, veiling
from rules.taom.coach import TaomCoach
from rules.taom.engine import amending, entering, turns
from rules.taom.forms.from_form import order_from_form
from rules.taom.forms.options import OPTIONS_FORM
from rules.taom.forms.order import order_form
from rules.taom.forms.sheet import sheet_form
from rules.taom.forms.to_form import order_to_form
from rules.taom.options import Extension, read_options
from rules.taom.orders import Order
from rules.taom.pastes.reader import TaomReader
from rules.taom.reading.definitions import read_library
from rules.taom.reading.orders import read_order
from rules.taom.reading.sheets import read_sheet
from rules.taom.rulebook import rulebook
from rules.taom.situation import Situation
from rules.taom.state import State
from rules.taom.views import View, view_of
from rules.taom.vocabulary import Trait
from rules.taom.workshop.workshop import TaomWorkshop

_CARRIED = ("ward", "mana")
_LIVE_BATTLE = "examples/luna_vs_mabuu.json"


class Taom(System[State, View, Order]):
    id = "taom"
    name = "TAoM"
    summary = (
        "A mage duel, named after the forum roleplay that it was written for. Both sides choose in "
        "secret, and spend mana to break each other's ward, a magical shield."
    )
    credit = "TAoM Combat Mechanics, by LunaLight."
    most_seats = 20
    state_type = State
    workshop = TaomWorkshop()
    coach = TaomCoach()
    reader = TaomReader()

    def rulebook(self, definitions: Sequence[Json]) -> Sequence[Chapter]:
        return rulebook(read_library(definitions))

    def sheet_form(self, definitions: Sequence[Json]) -> Form:
        return sheet_form(read_library(definitions))

    def read_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Json:
        standard: Json = dump(read_sheet(sheet, read_library(definitions)))
        return standard

    def describe_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[Fact]:
        library = read_library(definitions)
        return boards.describe_sheet(read_sheet(sheet, library), library)

    def options_form(self) -> Form:
        return OPTIONS_FORM

    def read_options(self, options: Json) -> Json:
        standard: Json = dump(read_options(options))
        return standard

    def start(self, setup: Setup, dice: Dice) -> Advance[State]:
        return entering.start(setup, dice)

    def asked(self, state: State) -> Sequence[str]:
        return turns.asked(state)

    def view(self, state: State, seat: str | None) -> View:
        return view_of(state, seat)

    def order_form(self, view: View, waivers: Waivers) -> Form:
        return order_form(view, waivers)

    def order_from_form(self, view: View, filled: Json) -> Json:
        return order_from_form(view, filled)

    def order_to_form(self, view: View, order: Json) -> Json:
        return order_to_form(view, order)

    def read_order(self, view: View, order: Json) -> Order:
        return read_order(view, order)

    def check(self, view: View, order: Order) -> Verdict:
        return checks.check(view, order)

    def preview(self, view: View, order: Order) -> Sequence[Fact]:
        return previews.preview(view, order)

    def default_order(self, view: View) -> Json:
        situation = Situation(view)
        bound = situation.is_committed and not situation.cause_of(Trait.NO_ORDERS)
        return {"react": {"do": "abandon"}} if bound else {}

    def confidants(self, view: View) -> Sequence[str]:
        if not (view.seat and view.options.shared_drafts and view.me.team):
            return ()
        return [f.name for f in view.fighters if f.team == view.me.team and f.name != view.seat]

    def advance(
        self, state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
    ) -> Advance[State]:
        return turns.advance(state, orders, dice, waivers)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> int:
        return state.round

    def prose_secret(self, state: State, seat: str) -> Secret | None:
        blinded = veiling.veiled(state).get(seat)
        return veiling.secret(state, blinded) if blinded else None

    def title(self, state: State) -> str:
        return f"Round {state.round}{': the BOSS answers' if state.held else ''}"

    def board(self, view: View) -> Board:
        return boards.board(view)

    def tally(self, view: View) -> Mapping[str, Json]:
        return {
            each.name: {"ward": exact(each.ward), "mana": exact(each.mana)}
            | ({"cell": each.cell} if each.cell else {})
            for each in view.fighters
        }

    def public_order(self, order: Json) -> Json | None:
        return exports.public_order(order)

    def public_setup(self, setup: Setup, view: View) -> Setup:
        return exports.public_setup(setup, view)

    def examples(self) -> Sequence[Json]:
        return [json.loads(files(__package__).joinpath(_LIVE_BATTLE).read_bytes())]

    def bench(self, view: View) -> Bench:
        return bench.bench(view)

    def amend(self, state: State, ruling: Adjust | Amend) -> Advance[State]:
        return amending.amend(state, ruling)

    def retire(self, state: State, seat: str) -> Advance[State]:
        return amending.retire(state, seat)

    def admit(self, state: State, entrant: Entrant) -> Advance[State]:
        if Extension.WARFARE not in state.options.extensions:
            raise Refused("Only in magical warfare can someone enter mid-fight.", rule="T37")
        return entering.enter(state, [entrant])

    def arbitrator_seat(self, state: State) -> str | None:
        return next((each.name for each in state.fighters if each.boss), None)

    def sheet_after(self, state: State, seat: str, sheet: Json) -> Json:
        if Extension.WARFARE not in state.options.extensions:
            return sheet
        fighter = next(each for each in state.fighters if each.name == seat)
        return sheet | {number: exact(getattr(fighter, number)) for number in _CARRIED}

    def rested(self, sheet: Json) -> Json:
        return {key: value for key, value in sheet.items() if key not in _CARRIED}

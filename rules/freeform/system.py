"""Freeform duels as a rule system."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files

from rules.core.ballots import Ballot, BallotCall
from rules.core.boards import Board, Fact
from rules.core.codec import Json
from rules.core.dice import Dice
from rules.core.forms import Form
from rules.core.refusals import Objection
from rules.core.rulings import Adjust, Amend, Waivers
from rules.core.setup import Setup
from rules.core.system import Advance, Bench, Chapter, Outcome, System, Verdict
from rules.freeform import bench, board, order_form, orders, posting, sheets, terms, verdicts
from rules.freeform.orders import Order
from rules.freeform.rulebook import RULEBOOK
from rules.freeform.state import State, View


class Freeform(System[State, View, Order]):
    """It has no coach, since a bot has nothing to write."""

    id = "freeform"
    name = "Freeform"
    summary = "No numbers: write the fight, then concede, agree, or let the judges decide."
    credit = "Judged fights are a custom of forum roleplay, and have no one author."
    state_type = State
    has_secret_sheets = False

    def rulebook(self, definitions: Sequence[Json]) -> Sequence[Chapter]:
        return RULEBOOK

    def sheet_form(self, definitions: Sequence[Json]) -> Form:
        return sheets.SHEET_FORM

    def read_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Json:
        return sheets.write_sheet(sheets.read_sheet(sheet))

    def describe_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[Fact]:
        return sheets.describe_sheet(sheets.read_sheet(sheet))

    def options_form(self) -> Form:
        return terms.TERMS_FORM

    def read_options(self, options: Json) -> Json:
        return terms.write_terms(terms.read_terms(options))

    def start(self, setup: Setup, dice: Dice) -> Advance[State]:
        return posting.start(setup, dice)

    def asked(self, state: State) -> Sequence[str]:
        return state.table.asked

    def view(self, state: State, seat: str | None) -> View:
        return View(state.table, seat)

    def order_form(self, view: View, waivers: Waivers) -> Form:
        return order_form.order_form(view)

    def read_order(self, view: View, order: Json) -> Order:
        return orders.read_order(view, order)

    def check(self, view: View, order: Order) -> Verdict:
        return Verdict(list(orders.check(view, order)))

    def check_prose(self, view: View, order: Order, prose: str) -> Sequence[Objection]:
        return list(orders.check_prose(view, order, prose))

    def preview(self, view: View, order: Order) -> Sequence[Fact]:
        return list(order_form.preview(view, order))

    def default_order(self, view: View) -> Json:
        return {"pass": True} | ({"ending": view.own.proposal} if view.own.proposal else {})

    def order_from_form(self, view: View, filled: Json) -> Json:
        return order_form.from_form(view, filled)

    def order_to_form(self, view: View, order: Json) -> Json:
        return order_form.to_form(view, order)

    def advance(
        self, state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
    ) -> Advance[State]:
        return posting.advance(state, orders, dice)

    def outcome(self, state: State) -> Outcome | None:
        return state.table.outcome

    def clock(self, state: State) -> int:
        return state.table.steps

    def title(self, state: State) -> str:
        return board.title(state.table)

    def board(self, view: View) -> Board:
        return board.board(view.table)

    def tally(self, view: View) -> Mapping[str, Json]:
        return board.tally(view.table)

    def examples(self) -> Sequence[Json]:
        return [json.loads((files("rules.freeform") / "examples/the_ferry.json").read_bytes())]

    def bench(self, view: View) -> Bench:
        return bench.bench(view.table)

    def amend(self, state: State, ruling: Adjust | Amend) -> Advance[State]:
        return bench.amend(state, ruling)

    def retire(self, state: State, seat: str) -> Advance[State]:
        return bench.retire(state, seat)

    def named_judges(self, options: Json) -> Sequence[str]:
        return tuple(terms.read_terms(options).judges)

    def ballots_wanted(self, state: State) -> BallotCall | None:
        return verdicts.ballot_call(state.table) if state.table.is_with_judges else None

    def count_ballots(
        self, state: State, ballots: Sequence[Ballot], votes: Mapping[str, int]
    ) -> Advance[State]:
        return verdicts.count_ballots(state, ballots, votes)

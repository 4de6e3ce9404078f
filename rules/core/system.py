"""The contract: the questions that every rule system answers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.core.ballots import Ballot, BallotCall
from rules.core.boards import Board, Fact
from rules.core.codec import Json, Value
from rules.core.designers import Designer
from rules.core.dice import Dice
from rules.core.events import Event, Secret
from rules.core.forms import Choice, Form
from rules.core.parts import Coach, Reader, Workshop
from rules.core.refusals import Objection, Refused
from rules.core.rulings import Adjust, Amend, Waivers
from rules.core.setup import Entrant, Setup

State = TypeVar("State")
View = TypeVar("View")
Order = TypeVar("Order")


class Outcome(Value, frozen=True):
    winners: tuple[str, ...]  # none in a draw
    reason: str


@dataclass(frozen=True, slots=True)
class Advance(Generic[State]):
    state: State
    events: Sequence[Event] = ()
    is_deferred: bool = False  # the order resolves next step, so entered dice and waivers wait too


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the rules make of an order before it is sealed."""

    refusals: Sequence[Objection] = ()
    warnings: Sequence[Objection] = ()


class Rule(Value, frozen=True):
    id: str  # "T12"; events cite it, and it is the anchor on the rules page
    title: str
    text: str


class Chapter(Value, frozen=True):
    title: str
    rules: tuple[Rule, ...]


class Amendment(Value, frozen=True):
    """A change that a storyteller can make with `Amend`; the form makes its `details`."""

    change: str
    label: str
    form: Form
    is_for_one_seat: bool = True


class Bench(Value, frozen=True):
    """What a storyteller can do to a duel as it stands."""

    numbers: tuple[Choice, ...]
    amendments: tuple[Amendment, ...] = ()
    rules_to_set_aside: tuple[Choice, ...] = ()  # a label says what then happens, for the log
    rolls: tuple[Choice, ...] = ()
    admits: bool = False
    most_sides: dict[str, int] = {}  # of the largest die that each of `rolls` can use


class System(ABC, Generic[State, View, Order]):
    """A game. State is an immutable value that survives JSON; a view is one seat's knowledge.

    Whatever helps a player to write an order is given only their view, so it cannot leak.
    A method that reads outside data raises `Refused` for data that it cannot take.
    """

    id: str
    name: str
    summary: str
    credit: str
    version = 1  # raise it when the same orders would resolve differently
    most_seats = 2
    state_type: type[State]

    workshop: Workshop | None = None
    coach: Coach[State, View] | None = None
    reader: Reader[View] | None = None
    designer: Designer | None = None
    has_secret_sheets = True  # False if `describe_sheet` always shows the whole sheet

    def at_version(self, version: int) -> "System[State, View, Order]":
        """The system that starts a duel by an earlier `version`, so that its proof still holds.

        A system that raises `version` keeps the number in its state, and plays on by it.
        """
        return self

    def defined_by(self, definitions: Sequence[Json]) -> "System[State, View, Order]":
        """The game that a chronicle's definition makes, for a system that has a `designer`."""
        return self

    # Before the duel

    @abstractmethod
    def rulebook(self, definitions: Sequence[Json]) -> Sequence[Chapter]: ...

    @abstractmethod
    def sheet_form(self, definitions: Sequence[Json]) -> Form: ...

    @abstractmethod
    def read_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Json:
        """The sheet, checked and in its standard spelling."""

    @abstractmethod
    def describe_sheet(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[Fact]:
        """The sheet as anyone may see it."""

    def sheet_warnings(self, sheet: Json, definitions: Sequence[Json]) -> Sequence[str]:
        """What the owner of a legal sheet should know before a duel: that it cannot win, say."""
        return ()

    @abstractmethod
    def options_form(self) -> Form: ...

    @abstractmethod
    def read_options(self, options: Json) -> Json:
        """The options, checked and in their standard spelling."""

    @abstractmethod
    def start(self, setup: Setup, dice: Dice) -> Advance[State]: ...

    # Writing an order

    @abstractmethod
    def asked(self, state: State) -> Sequence[str]:
        """The seats that must answer now: at least one, unless it is over or wants ballots."""

    @abstractmethod
    def view(self, state: State, seat: str | None) -> View:
        """What a seat, or the public (None), knows: built up, never filtered down."""

    @abstractmethod
    def order_form(self, view: View, waivers: Waivers) -> Form:
        """The form in which a seat writes its order. It offers only what is legal now."""

    @abstractmethod
    def read_order(self, view: View, order: Json) -> Order:
        """Understand an order, legal or not."""

    @abstractmethod
    def check(self, view: View, order: Order) -> Verdict:
        """Every rule that the order breaks. A storyteller can waive those that cite a rule."""

    def check_prose(self, view: View, order: Order, prose: str) -> Sequence[Objection]:
        """Every rule that the words sent with an order break, such as a limit on their number."""
        return ()

    @abstractmethod
    def preview(self, view: View, order: Order) -> Sequence[Fact]:
        """The order said back with its cost, its modifiers and its odds.

        The last two facts stay on screen while the form scrolls, so they are short headlines.
        """

    def preview_waived(self, view: View, order: Order, waivers: Waivers) -> Sequence[Fact]:
        """The preview while a rule is set aside. Override it to give that step's own figures."""
        return [Fact("These figures", "go by the usual rules"), *self.preview(view, order)]

    @abstractmethod
    def default_order(self, view: View) -> Json:
        """A legal order for a seat that misses its deadline."""

    def order_from_form(self, view: View, filled: Json) -> Json:
        """The order that a filled form makes. Override it if the fields do not spell the order."""
        return filled

    def order_to_form(self, view: View, order: Json) -> Json:
        """The reverse of `order_from_form`."""
        return order

    def confidants(self, view: View) -> Sequence[str]:
        """The seats whose drafts this seat may read."""
        return ()

    # Resolving a step

    @abstractmethod
    def advance(
        self, state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
    ) -> Advance[State]:
        """Resolve one step. Absence leaks too: emit a secret event even for "nothing"."""

    def roll_names(self, view: View) -> Collection[str]:
        """The names of the rolls that a script may give spare faces for.

        Faces that go unused under any other name are refused as a misspelling.
        """
        return [roll.value for roll in self.bench(view).rolls]

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def clock(self, state: State) -> int:
        """The count that `Secret.until` is measured against. It never goes down."""

    def prose_secret(self, state: State, seat: str) -> Secret | None:
        """Who alone may read the prose that a seat sends with its coming order."""
        return None

    # Showing it

    @abstractmethod
    def title(self, state: State) -> str:
        """The public name of the coming step: "Round 3"."""

    def round_name(self, title: str) -> str:
        """The round that a step of this title is part of: "Round 3" for "Round 3, Ada's turn"."""
        named = re.match(r".*?\bround \d+", title, re.IGNORECASE)
        return named[0] if named else title

    @abstractmethod
    def board(self, view: View) -> Board: ...

    @abstractmethod
    def tally(self, view: View) -> Mapping[str, Json]:
        """Each seat's numbers, as `arbitrate --json` prints them."""

    def public_order(self, order: Json) -> Json | None:
        """What an export may show of an order whose step still holds a secret; None for nothing."""
        return order

    def public_setup(self, setup: Setup, view: View) -> Setup:
        """What an export may show of the setup while the duel runs, given the public's view."""
        return setup

    def rulebook_drawing(self) -> Json:
        """Data for the pictures that the system's own template adds to its rules page."""
        return {}

    def examples(self) -> Sequence[Json]:
        """Scripts of duels worth showing to a newcomer."""
        return ()

    # The storyteller

    @abstractmethod
    def bench(self, view: View) -> Bench:
        """What a storyteller can do to the duel now. `view` is the public's."""

    @abstractmethod
    def amend(self, state: State, ruling: Adjust | Amend) -> Advance[State]:
        """Apply the change, with events that say what it did."""

    @abstractmethod
    def retire(self, state: State, seat: str) -> Advance[State]:
        """Take a seat out of the fight."""

    def admit(self, state: State, entrant: Entrant) -> Advance[State]:
        raise Refused("Nobody can join this duel once it has begun.")

    def arbitrator_seat(self, state: State) -> str | None:
        """The seat, if any, that the rules give to the storyteller, who may then still rule."""
        return None

    # Judges

    def named_judges(self, options: Json) -> Sequence[str]:
        """The usernames that checked options give as judges, so that the site can look them up."""
        return ()

    def ballots_wanted(self, state: State) -> BallotCall | None:
        """What is asked of the judges, while the duel waits for them and asks no seat."""
        return None

    def count_ballots(
        self, state: State, ballots: Sequence[Ballot], votes: Mapping[str, int]
    ) -> Advance[State]:
        """Decide the duel, or ask for more. The ballots are checked, and there may be none."""
        raise Refused("This game has no judges.")

    # After the duel

    def sheet_after(self, state: State, seat: str, sheet: Json) -> Json:
        """The seat's stored sheet with whatever this duel carries over."""
        return sheet

    def rested(self, sheet: Json) -> Json:
        """The sheet with nothing carried over."""
        return sheet


AnySystem = System[Any, Any, Any]

"""The parts of the contract that a rule system may leave out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from rules.core.codec import Json, Value
from rules.core.forms import Choice, Form
from rules.core.lessons import Tutorial
from rules.core.refusals import Refused
from rules.core.setup import Entrant
from rules.core.spelling import key

State = TypeVar("State")
View = TypeVar("View")


class Workshop(ABC):
    """A chronicle's own rules, as data. Every definition has a `kind` and a `name`.

    One that has the kind and name of a stock definition takes its place.
    """

    kinds: Sequence[Choice]

    @abstractmethod
    def stock(self) -> Sequence[Json]: ...

    @abstractmethod
    def form(self, kind: str, others: Sequence[Json]) -> Form: ...

    @abstractmethod
    def read(self, definition: Json, others: Sequence[Json]) -> Json:
        """The definition, checked and in its standard spelling."""

    @abstractmethod
    def describe(self, definition: Json) -> Sequence[str]:
        """The definition in plain sentences."""

    @abstractmethod
    def sample(self, definition: Json, others: Sequence[Json]) -> Json:
        """A short duel script that shows the definition at work."""

    def stock_replaced_by(self, definition: Json) -> Json | None:
        """The stock definition whose place this one would take, once `read` has spelt it."""
        wanted = (definition["kind"], key(definition["name"]))
        return next((s for s in self.stock() if (s["kind"], key(s["name"])) == wanted), None)

    def from_form(self, kind: str, filled: Json) -> Json:
        return {"kind": kind, **filled}

    def to_form(self, definition: Json) -> Json:
        return definition


class Coach(ABC, Generic[State, View]):
    """The part of a game that advises bots and "what if". It works from one seat's view alone."""

    ready_made: Sequence[Entrant]  # at least two, evenly matched
    tutorial: Tutorial | None = None
    horizon = 4  # how many steps ahead are worth simulating
    budget = 600  # how many plain steps a bot may simulate for one order

    @abstractmethod
    def random_order(self, view: View, random: Random) -> Json:
        """Any legal order that does not give up the duel."""

    @abstractmethod
    def sensible_orders(self, view: View, random: Random) -> Sequence[Json]:
        """A dozen or so legal orders worth weighing, the most obvious first."""

    @abstractmethod
    def imagine(self, view: View, random: Random) -> State:
        """A whole state that agrees with the view, with its secrets guessed."""

    @abstractmethod
    def prospects(self, state: State, seat: str) -> float:
        """How well a running duel stands for a seat, from -1 to 1."""

    def work(self, state: State, *, events: int, dice: int) -> float:
        """What it costs to simulate a step from this state that has so many events and dice.

        A step between two ready-made characters, with the guessing of its orders, is about 1.
        """
        return 1.0


class Reading(Value, frozen=True):
    """A sheet or an order made from outside text, for its owner to confirm.

    `not_understood` lists all that was left out or assumed. `doubts` are those of its lines that
    ask the writer to check a guess. `prose` is a turn's story in the marks that it was pasted
    in, without its quotes and without anything secret.
    """

    data: dict[str, Any]
    name: str = ""
    not_understood: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    prose: str = ""

    @property
    def left_out(self) -> tuple[str, ...]:
        """The lines of `not_understood` that are not doubts."""
        return tuple(line for line in self.not_understood if line not in self.doubts)


class Reader(Generic[View]):
    """The part of a game that reads sheets and turns pasted from elsewhere.

    Each hint tells the player what may be pasted. An empty one means that it reads no such text.
    """

    sheet_hint = ""
    turn_hint = ""

    def recognises(self, text: str) -> bool:
        """Whether this can only be a sheet of this game, so that nobody need choose the game."""
        return False

    def sheet(self, text: str, definitions: Sequence[Json]) -> Reading:
        raise Refused("This game's sheets can be imported only from Duel Arcane's own files.")

    def turn(self, text: str, view: View) -> Reading:
        raise Refused("This game's turns cannot be pasted in.")

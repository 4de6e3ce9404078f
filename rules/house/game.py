"""A house game ready to play: its definition, with formulas parsed and references followed."""

from dataclasses import dataclass

from rules.core.formulas import Formula, Name, Number
from rules.house.definition import Definition, Who

MAX_TURNS = 400  # then any duel is a draw
MAX_RETHROWS = 20
MAX_BID = 20  # the highest number that a pick can offer
MAX_ORDERS = 2_000  # ways to answer one stage's picks
MAX_STAGE_DICE = 200  # in all the rolls and effects of one stage
MAX_RETHROWN_DICE = 60  # in the rolls of a stage that can be thrown again
MAX_SIZE = 3_000  # numbers, names and signs in all of a game's formulas
MAX_VALUE = 1_000_000

ROUNDS_RULE = "H-Rounds"
SHEET_RULE = "H-Sheets"

Line = tuple[str | Name, ...]  # narration, with places for names and numbers


@dataclass(frozen=True, slots=True, eq=False)
class Gauge:
    name: str
    rule: str
    start: Formula
    most: Formula | None
    below_zero: bool


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    name: str
    rule: str
    key: str
    value: Number
    help: str = ""
    open_if: Formula | None = None
    cost: Formula | None = None
    uses: Formula | None = None
    wait: int = 0
    may_repeat: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class Pick:
    name: str
    rule: str
    help: str
    moves: tuple[Move, ...]
    who: Who
    only_if: Formula | None
    count: int
    is_optional: bool
    spends: str
    among: str
    up_to: Formula | None

    @property
    def is_yes_or_no(self) -> bool:
        return [move.name for move in self.moves] == [self.name]


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    index: int  # among the definition's tables
    rule: str
    rows: Pick
    columns: Pick
    cells: dict[tuple[str, str], tuple[str, ...]]  # by the names of the two moves


@dataclass(frozen=True, slots=True, eq=False)
class Roll:
    name: str
    rule: str
    purpose: str
    dice: Formula
    who: Who
    only_if: Formula | None
    again_if: Formula | None


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    do: str
    side: int
    what: str
    amount: Formula | None


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    """A compiled outcome of a stage. One that a table names needs the table to have given it."""

    name: str
    rule: str
    key: str
    when: Formula | None
    line: Line
    effects: tuple[Effect, ...]
    goes_on: bool


@dataclass(frozen=True, slots=True, eq=False)
class Status:
    name: str
    rule: str
    help: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Ending:
    """A compiled way for the duel to end.

    A standing one looks at nothing that passes with the turn, so a ruling can bring it about.
    """

    kind: str
    rule: str
    gauge: str
    amount: Formula | None
    lead: Formula | None
    when: Formula | None
    tie: str
    line: Line
    is_standing: bool


@dataclass(frozen=True, slots=True, eq=False)
class Stage:
    """One part of a turn, with its picks, tables, rolls and outcomes.

    It is linked if one pick's open moves can depend on the answer to another.
    """

    picks: tuple[Pick, ...]
    tables: tuple[Table, ...]
    rolls: tuple[Roll, ...]
    outcomes: tuple[Outcome, ...]
    is_linked: bool


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    """A definition that has been checked and compiled, ready to play.

    `source` is the definition as JSON text, which a duel's state carries.
    """

    source: str
    definition: Definition
    initiative: Formula | None
    gauges: dict[str, Gauge]
    stages: tuple[Stage, ...]
    statuses: dict[str, Status]
    endings: tuple[Ending, ...]
    remembered: tuple[tuple[str, str], ...]  # keys that "last" is asked of, each with any pick
    passing: frozenset[str]  # the keys that are forgotten when a turn ends
    named: frozenset[str]  # the keys that its formulas read
    size: int  # how many numbers, names and signs its formulas have

    @property
    def alternates(self) -> bool:
        return self.definition.turns == "alternate"

    @property
    def turns_a_round(self) -> int:
        return 2 if self.alternates else 1

    @property
    def weight(self) -> float:
        """How many times the work of a small game it takes to try its rules."""
        return max(1.0, self.size / 100)

    @property
    def picks(self) -> list[Pick]:
        return [pick for stage in self.stages for pick in stage.picks]

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for stage in self.stages for outcome in stage.outcomes]

    @property
    def effects(self) -> list[Effect]:
        causes: list[Outcome | Status] = [*self.outcomes, *self.statuses.values()]
        return [effect for cause in causes for effect in cause.effects]

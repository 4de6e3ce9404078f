"""A house game as it is stored: plain data, with its formulas as the storyteller typed them.

Every formula is written in one fighter's eyes. A turn has up to four stages, and each stage
has its picks, then its tables, its rolls and its outcomes.
"""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.codec import Json, Value, dump, load
from rules.core.refusals import Refused

KIND = "game"
MAX_STAGES = 4
MAX_NAME_LENGTH = 40
MAX_TEXT_LENGTH = 300
MAX_ABOUT_LENGTH = 2_000
MAX_STAT = 10_000
MAX_MOVES = 20  # of one pick, and levels of one stat
MAX_EFFECTS = 6  # of one outcome or status
MAX_WAIT = 20
MAX_ENTRIES = {
    "stats": 16,
    "terms": 6,
    "gauges": 10,
    "picks": 10,
    "tables": 4,
    "rolls": 24,
    "outcomes": 40,
    "statuses": 12,
    "endings": 8,
}

Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Whole = Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]
StageNumber = Annotated[int, Meta(ge=1, le=MAX_STAGES)]
Who = Literal["attacker", "defender", "both"]  # when both act at once, each is both


class Level(Value, frozen=True):
    name: Text
    value: Whole = 0


class Stat(Value, frozen=True):
    """A number on a sheet, or in a duel's terms. With `levels`, it is chosen by name."""

    name: Text
    help: Text = ""
    least: Whole = 0
    most: Whole = 5
    is_free: bool = False  # it takes none of the sheet's points
    levels: Annotated[tuple[Level, ...], Meta(max_length=MAX_MOVES)] = ()


class Gauge(Value, frozen=True):
    """A number that changes during a duel, such as hit points.

    With no `most`, one that starts above 0 never passes its start.
    """

    name: Text
    start: Text = "0"
    most: Text = ""
    below_zero: bool = False


class Move(Value, frozen=True):
    """One answer that a fighter can give to a pick.

    `value` is what the pick is worth in formulas: by default, the move's place in the list.
    """

    name: Text
    help: Text = ""
    value: Fraction | None = None
    open_if: Text = ""
    cost: Text = ""
    uses: Text = ""
    wait: Annotated[int, Meta(ge=0, le=MAX_WAIT)] = 0
    may_repeat: bool = False


class Pick(Value, frozen=True):
    """A question in an order: of `moves`, of those picked in `among`, or of a number `up_to`."""

    name: Text
    help: Text = ""
    moves: Annotated[tuple[Move, ...], Meta(max_length=MAX_MOVES)] = ()
    among: Text = ""
    up_to: Text = ""
    stage: StageNumber = 1
    who: Who = "attacker"
    only_if: Text = ""
    count: Annotated[int, Meta(ge=1, le=5)] = 1
    is_optional: bool = False
    no_repeat: bool = False
    spends: Text = ""


class Table(Value, frozen=True):
    """A grid of results for two picks.

    `cells[own move][foe's move]` has the names of what a fighter gets, with commas between.
    """

    rows: Text
    columns: Text
    cells: dict[Text, dict[Text, Text]] = {}


class Roll(Value, frozen=True):
    """A throw of dice. Of several with one name, the first whose `only_if` holds is thrown."""

    name: Text
    dice: Text
    stage: StageNumber = 1
    who: Who = "attacker"
    only_if: Text = ""
    again_if: Text = ""


class Effect(Value, frozen=True):
    """A change to a gauge, a stat or a status, named by `what`. A status lasts `amount` rounds."""

    do: Literal["set", "gain", "lose", "clear", "give", "again"]
    who: Literal["you", "foe"] = "you"
    what: Text = ""
    amount: Text = ""


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]


class Outcome(Value, frozen=True):
    name: Text
    when: Text = ""
    line: Text = ""
    effects: Effects = ()
    stage: StageNumber = 1
    goes_on: bool = False  # the outcomes after it are tried too


class Status(Value, frozen=True):
    """A state that a fighter can be in. Its `effects` come at the end of each of their turns."""

    name: Text
    help: Text = ""
    effects: Effects = ()


class Ending(Value, frozen=True):
    """A way for the duel to end.

    `amount` is the target, or the last round. `tie` is for when it names nobody, or both.
    """

    kind: Literal["zero", "target", "rounds", "win", "lose", "draw"]
    gauge: Text = ""
    amount: Text = ""
    lead: Text = ""
    when: Text = ""
    tie: Literal["draw", "higher", "play_on"] = "draw"
    line: Text = ""


class Definition(Value, frozen=True):
    name: Text
    kind: Literal["game"] = "game"
    about: Annotated[str, Meta(max_length=MAX_ABOUT_LENGTH)] = ""
    turns: Literal["together", "alternate"] = "together"
    initiative: Text = ""
    initiative_each_round: bool = False
    points: Whole | None = None
    stats: tuple[Stat, ...] = ()
    terms: tuple[Stat, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    picks: tuple[Pick, ...] = ()
    tables: tuple[Table, ...] = ()
    rolls: tuple[Roll, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    statuses: tuple[Status, ...] = ()
    endings: tuple[Ending, ...] = ()


def read_definition(data: Json) -> Definition:
    """The data in the right shape. Whether it makes a game is for `compile_game` to say."""
    definition = load(data, Definition, what="The game")
    for part, most in MAX_ENTRIES.items():
        if len(getattr(definition, part)) > most:
            raise Refused(f"A game has at most {most} {part}.", field=part)
    return definition


def write_definition(definition: Definition) -> Json:
    return {"kind": KIND, **dump(definition)}

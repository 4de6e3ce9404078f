"""A house duel between steps. Nothing in it is secret: picks are shown once all are in."""

from fractions import Fraction

from rules.core.codec import Value
from rules.core.formulas import Number
from rules.core.quantities import exact
from rules.core.system import Outcome
from rules.house.game import MAX_VALUE

Values = dict[str, Number]  # see `keys`; one that is missing is 0


class Fighter(Value, frozen=True):
    """A fighter's numbers as they are stored. One that is not whole is kept as text: "2.5"."""

    name: str
    values: dict[str, int | str]

    @classmethod
    def of(cls, name: str, values: Values) -> "Fighter":
        return cls(name, {k: v if type(v) is int else exact(v) for k, v in values.items()})

    def unpacked(self) -> Values:
        return {k: v if type(v) is int else Fraction(v) for k, v in self.values.items()}


class State(Value, frozen=True):
    """All that there is to know of a house game's duel.

    `attacker` matters when turns alternate. `ending` is the rule that gave the `outcome`.
    """

    game: str
    fighters: tuple[Fighter, Fighter]
    asked: tuple[str, ...] = ()
    turn: int = 1
    stage: int = 0
    attacker: int = 0
    steps: int = 0
    outcome: Outcome | None = None
    ending: str = ""


class View(Value, frozen=True):
    state: State
    seat: str | None


def held(number: Number) -> Number:
    """A number as a duel keeps it: within the limits, to two decimal places."""
    if type(number) is not int:
        number = round(Fraction(number), 2)
        number = number.numerator if number.denominator == 1 else number
    if -MAX_VALUE <= number <= MAX_VALUE:
        return number
    return MAX_VALUE if number > 0 else -MAX_VALUE

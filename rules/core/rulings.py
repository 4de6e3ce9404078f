"""The storyteller's last word. A ruling's kind is its `do` key in JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rules.core.ballots import Ballot
from rules.core.codec import Value
from rules.core.setup import Entrant


class _Ruling(Value, frozen=True, kw_only=True, tag_field="do"):
    reason: str
    by: str = ""
    before: bool = False  # in a script: ahead of its step's orders, not after them


class Adjust(_Ruling, frozen=True, tag="adjust"):
    """Change one of a seat's numbers by an amount, which may be negative."""

    seat: str
    number: str
    amount: Fraction


class Amend(_Ruling, frozen=True, tag="amend"):
    """A ruling of a kind that the game itself offers, such as adding a status or a spell."""

    change: str
    seat: str = ""
    details: dict[str, Any] = {}


class Allow(_Ruling, frozen=True, tag="allow"):
    """Accept a seat's next order although it breaks this rule, or, with none named, any."""

    seat: str
    rule: str = ""


class SetAside(_Ruling, frozen=True, tag="set_aside"):
    """Play the next step as if a rule were not there, for one seat or for all."""

    rule: str
    seat: str = ""


class EnterDice(_Ruling, frozen=True, tag="dice"):
    """Use faces thrown elsewhere in the next step."""

    seat: str
    purpose: str
    faces: tuple[int, ...]


class Admit(_Ruling, frozen=True, tag="admit"):
    """Let a newcomer join the fight."""

    entrant: Entrant


class Declare(_Ruling, frozen=True, tag="declare"):
    """End the duel. No winners is a draw."""

    winners: tuple[str, ...] = ()


class Retire(_Ruling, frozen=True, tag="retire"):
    """Take one seat out of the fight: a concession, a forfeit or a disqualification."""

    seat: str


class Undo(_Ruling, frozen=True, tag="undo"):
    """Return to the moment before the last step that still stands, with any rulings since.

    With `only_ruling`, take back just the last ruling. No step may have been played after it.
    """

    only_ruling: bool = False

    def first_undone(self, is_ruling: Sequence[bool]) -> int:
        """The index of the first entry that this undo takes back, or the count if it takes none.

        `is_ruling` says of each entry that stands, oldest first, whether it is a ruling or a step.
        The start, remarks and undos are not among them.
        """
        count = len(is_ruling)
        if self.only_ruling:
            return count - 1 if count and is_ruling[-1] else count
        return next((index for index in reversed(range(count)) if not is_ruling[index]), count)


class Remark(_Ruling, frozen=True, tag="remark"):
    """Put words in the log and change nothing: the answer to a question or a dispute."""


class Judgement(_Ruling, frozen=True, tag="judgement"):
    """Open the judges' ballots, with the members' `votes` for each seat, and let the game count."""

    ballots: tuple[Ballot, ...] = ()
    votes: dict[str, int] = {}


Ruling = (
    Adjust
    | Amend
    | Allow
    | SetAside
    | EnterDice
    | Admit
    | Declare
    | Retire
    | Undo
    | Remark
    | Judgement
)


class Waivers(Value, frozen=True):
    """The rules that the storyteller has lifted for the coming step."""

    granted: tuple[Allow | SetAside, ...] = ()

    def allow(self, seat: str, rule: str) -> bool:
        """Whether the seat's order may break this rule."""
        return any(each.seat in ("", seat) and each.rule in ("", rule) for each in self.granted)

    def set_aside(self, seat: str, rule: str) -> bool:
        """Whether this rule is out of play for the seat while the step resolves."""
        return any(
            isinstance(each, SetAside) and each.seat in ("", seat) and each.rule == rule
            for each in self.granted
        )

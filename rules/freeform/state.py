"""A freeform duel as it stands."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.codec import Value
from rules.core.system import Outcome
from rules.freeform.lines import KeptGauge
from rules.freeform.terms import Judging, Posting, Terms


class Duelist(Value, frozen=True):
    name: str
    allowed: int | None  # posts in all, or None for no limit
    written: int = 0
    style: str = ""
    gauges: tuple[KeptGauge, ...] = ()
    proposal: str = ""  # an `orders.Ending` that their last post offered
    score: KeptGauge | None = None  # what the deciding count gave them
    out: str = ""

    @property
    def may_post(self) -> bool:
        return self.allowed is None or self.written < self.allowed


class Table(Value, frozen=True):
    """All that is public."""

    terms: Terms
    duelists: tuple[Duelist, ...]
    turn: str  # who posts next, if they alternate
    steps: int = 0
    has_tied: bool = False
    recused: tuple[str, ...] = ()
    decided: Outcome | None = None

    @property
    def outcome(self) -> Outcome | None:
        is_written = not any(each.may_post for each in self.duelists)
        if self.decided is None and is_written and self.terms.judging is Judging.NONE:
            return Outcome((), "The last post is written, and neither has given way.")
        return self.decided

    @property
    def asked(self) -> tuple[str, ...]:
        able = tuple(each.name for each in self.duelists if each.may_post and not self.decided)
        takes_turns = self.terms.posting is Posting.ALTERNATING
        return (self.turn,) if takes_turns and self.turn in able else able

    @property
    def is_with_judges(self) -> bool:
        return not (self.asked or self.outcome)

    def duelist(self, name: str) -> Duelist:
        return next(each for each in self.duelists if each.name == name)

    def foe(self, name: str) -> Duelist:
        return next(each for each in self.duelists if each.name != name)

    def with_duelist(self, changed: Duelist) -> "Table":
        duelists = tuple(changed if each.name == changed.name else each for each in self.duelists)
        return replace(self, duelists=duelists)

    def with_posts_left(self, left: int) -> "Table":
        duelists = (replace(d, allowed=d.written + left, proposal="") for d in self.duelists)
        return replace(self, duelists=tuple(duelists))


class State(Value, frozen=True):
    table: Table
    coin: str  # who wins if it comes to a coin; thrown in secret, since a count has no dice


@dataclass(frozen=True, slots=True)
class View:
    table: Table
    seat: str | None

    @property
    def own(self) -> Duelist:
        return self.table.duelist(self.seat or "")

"""A duel's table of contents: its steps grouped into rounds, and its rounds into pages."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from arbiter.duels.models import Duel, Step

MAX_STEPS_IN_ROUND = 12  # a longer round, as of twenty fighters in turn, is listed in parts
MAX_LISTED_ROUNDS = 40


@dataclass(frozen=True, slots=True)
class Round:
    name: str
    first: int  # the numbers of its steps
    last: int


@dataclass(frozen=True)
class Page:
    """Up to `size` of a duel's rounds, from the one at index `start`."""

    all_rounds: Sequence[Round]
    start: int
    size: int

    @property
    def rounds(self) -> Sequence[Round]:
        return self.all_rounds[self.start : self.start + self.size]

    @property
    def first(self) -> int:
        return self.rounds[0].first

    @property
    def last(self) -> int:
        return self.rounds[-1].last

    @property
    def previous(self) -> "Page | None":
        return replace(self, start=max(0, self.start - self.size)) if self.start else None

    @property
    def next(self) -> "Page | None":
        start = self.start + self.size
        return replace(self, start=start) if start < len(self.all_rounds) else None

    @property
    def nearby(self) -> Sequence[Round]:
        """The rounds for the list of contents: those around this page, the first and the last."""
        start = max(0, self.start - MAX_LISTED_ROUNDS // 2)
        around = self.all_rounds[start : start + MAX_LISTED_ROUNDS]
        return list(dict.fromkeys([self.all_rounds[0], *around, self.all_rounds[-1]]))


def rounds_of(duel: Duel) -> list[Round]:
    """The shown rounds, in one query. A ruling is part of the round that it follows."""
    rounds: list[Round] = []
    shown = duel.steps.filter(number__lte=duel.shown)
    for number, kind, title in shown.values_list("number", "kind", "title"):
        is_ruling = kind == Step.Kind.RULING
        name = rounds[-1].name if is_ruling else duel.game.round_name(title)
        if rounds and rounds[-1].name == name and number - rounds[-1].first < MAX_STEPS_IN_ROUND:
            rounds[-1] = replace(rounds[-1], last=number)
        else:
            rounds.append(Round(name, number, number))
    return rounds


def index_of(rounds: Sequence[Round], step: int) -> int:
    """Which of the rounds holds a step. A step yet to come counts as the last round's."""
    return bisect_right(rounds, step, key=lambda each: each.first) - 1


def rounds_per_page(duel: Duel, *, posts: int) -> int:
    """How many rounds come to about so many posts."""
    return max(1, posts // max(2, len(duel.seats.all())))

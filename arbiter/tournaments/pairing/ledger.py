"""What has happened so far: all that a draw is derived from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

Entrant = int
Result = Entrant | None  # a duel's winner; None for a draw


class Reason(StrEnum):
    """Why a pairing is not the usual one."""

    SEEDED_BYE = "seeded_bye"
    ODD_ONE_OUT = "odd_one_out"
    ANOTHER_BYE = "another_bye"
    UNEQUAL_POINTS = "unequal_points"
    REMATCH = "rematch"
    LATE_ENTRY = "late_entry"
    SECOND_FINAL = "second_final"


def meeting_of(slot: str, one: Entrant, other: Entrant) -> str:
    """The key under which a match's results are stored.

    Results are filed by place and pair, so none counts for somebody who did not fight it.
    """
    return f"{slot}:{min(one, other)}:{max(one, other)}"


def table_slot(one: Entrant, other: Entrant) -> str:
    """The name of a round-robin match.

    Named for the pair, so that results outlive the new schedule that a latecomer brings.
    """
    return f"table-{min(one, other)}-{max(one, other)}"


def refiled(meeting: str, one: Entrant, other: Entrant) -> str:
    """The same meeting, once its two entrants have these numbers."""
    slot = meeting.partition(":")[0]
    return meeting_of(table_slot(one, other) if slot.startswith("table-") else slot, one, other)


@dataclass(frozen=True, slots=True)
class Departure:
    entrant: Entrant
    is_disqualified: bool = False
    had_qualified: bool = False  # the knockout was already drawn, and keeps their place


@dataclass(frozen=True, slots=True)
class Pairing:
    home: Entrant
    away: Entrant | None  # None for a bye
    reason: Reason | None = None


SwissRound = tuple[Pairing, ...]


@dataclass(frozen=True, slots=True)
class Ledger:
    starters: tuple[Entrant, ...]  # best seed first
    latecomers: tuple[Entrant, ...] = ()
    results: Mapping[str, tuple[Result, ...]] = field(default_factory=dict)  # by meeting
    departures: tuple[Departure, ...] = ()  # earliest first
    swiss_rounds: tuple[SwissRound, ...] = ()  # a round stands once it is announced

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.starters + self.latecomers

    @property
    def departed(self) -> frozenset[Entrant]:
        return frozenset(departure.entrant for departure in self.departures)

    @property
    def disqualified(self) -> frozenset[Entrant]:
        return frozenset(each.entrant for each in self.departures if each.is_disqualified)

    def with_result(self, meeting: str, number: int, result: Result) -> Self:
        """Enter or correct a meeting's duel, counted from 1."""
        duels = self.results.get(meeting, ())
        duels = (*duels[: number - 1], result, *duels[number:])
        return replace(self, results={**self.results, meeting: duels})

    def without_result(self, meeting: str, number: int) -> Self:
        """Reopen a meeting's duel. Those after it wait for its new result."""
        return replace(self, results={**self.results, meeting: self.results[meeting][: number - 1]})

    def with_latecomer(self, entrant: Entrant) -> Self:
        return replace(self, latecomers=(*self.latecomers, entrant))

    def with_departure(self, departure: Departure) -> Self:
        return replace(self, departures=(*self.departures, departure))

    def with_return(self, entrant: Entrant) -> Self:
        staying_out = tuple(each for each in self.departures if each.entrant != entrant)
        return replace(self, departures=staying_out)

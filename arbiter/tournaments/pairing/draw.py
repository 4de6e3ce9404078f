"""A tournament as it stands: its matches, its tables and, at the end, its ranking."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from arbiter.tournaments.pairing.ledger import Entrant, Reason, SwissRound, meeting_of
from arbiter.tournaments.pairing.plan import TieBreak


class Stage(StrEnum):
    TABLE = "table"
    KNOCKOUT = "knockout"
    THIRD_PLACE = "third_place"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYED = "played"
    WALKOVER = "walkover"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class WinnerOf:
    slot: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    slot: str


@dataclass(frozen=True, slots=True)
class Qualifier:
    group: int
    place: int


@dataclass(frozen=True, slots=True)
class Side:
    """One half of a match: who stands there, once known, and where they come from."""

    entrant: Entrant | None = None
    origin: WinnerOf | LoserOf | Qualifier | None = None


@dataclass(frozen=True, slots=True)
class Match:
    slot: str
    stage: Stage
    round: int
    home: Side
    away: Side
    group: int = 0
    best_of: int = 1
    reason: Reason | None = None
    status: Status = Status.WAITING
    winner: Entrant | None = None
    score: tuple[int, int] = (0, 0)
    duels: int = 0  # how many of the meeting's results count

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(side.entrant for side in (self.home, self.away) if side.entrant is not None)

    @property
    def meeting(self) -> str | None:
        pair = self.entrants
        return meeting_of(self.slot, *pair) if len(pair) == 2 else None

    @property
    def is_decided(self) -> bool:
        return self.status not in (Status.WAITING, Status.READY)

    @property
    def loser(self) -> Entrant | None:
        if self.winner is None:
            return None
        return self.away.entrant if self.winner == self.home.entrant else self.home.entrant


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: Entrant
    won: int
    drawn: int
    lost: int
    points: int
    figures: Mapping[TieBreak, float]
    settled_by: TieBreak | None = None

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


Table = tuple[Standing, ...]


@dataclass(frozen=True, slots=True)
class Draw:
    matches: tuple[Match, ...] = ()
    tables: tuple[Table, ...] = ()  # one for each group
    ranking: tuple[Entrant, ...] = ()  # everybody, once the last match is decided
    swiss_rounds: tuple[SwissRound, ...] = ()

    @property
    def is_finished(self) -> bool:
        return bool(self.ranking)

    @property
    def has_qualifiers(self) -> bool:
        """Whether groups were played, and are over."""
        groups = [match for match in self.matches if match.stage is Stage.TABLE]
        return bool(groups) and all(match.is_decided for match in groups)

    @property
    def qualifiers(self) -> frozenset[Entrant]:
        """Those who have a place in a bracket."""
        brackets = (match for match in self.matches if match.stage is not Stage.TABLE)
        return frozenset(entrant for match in brackets for entrant in match.entrants)

    def knockouts(self) -> dict[Entrant, Match]:
        """Those who are out of a bracket, each with the match that put them out."""
        last = {entrant: match for match in self.matches for entrant in match.entrants}
        return {
            entrant: match
            for entrant, match in last.items()
            if match.stage is not Stage.TABLE and match.loser == entrant
        }

    def by_meeting(self) -> dict[str, Match]:
        return {meeting: match for match in self.matches if (meeting := match.meeting)}

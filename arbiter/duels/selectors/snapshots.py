"""A duel as it stands, for one audience. Pages, the API and pushes all start from a snapshot."""

from dataclasses import dataclass
from functools import cached_property

from arbiter.duels.models import Duel, Note, Order, Seat, Step
from arbiter.duels.selectors.positions import position_of
from rules.core import proof
from rules.core.boards import Board
from rules.core.codec import load
from rules.core.system import Outcome


@dataclass(frozen=True)
class SeatStatus:
    """A seat as everyone sees it: whether it has sealed, and nothing more."""

    seat: Seat
    commitment: str = ""

    @property
    def has_sealed(self) -> bool:
        return bool(self.commitment)


@dataclass(frozen=True)
class Snapshot:
    """A duel at this moment, as one seat sees it, or as the public does if `seat` is None."""

    duel: Duel
    seat: Seat | None = None
    known_step: Step | None = None  # the last shown one, if the caller has it at hand
    known_board: Board | None = None  # likewise, as this audience sees it

    def seen_from(self, seat: Seat | None, known_board: Board | None = None) -> "Snapshot":
        """The same moment for one seat, with the public parts looked up only once."""
        snapshot = Snapshot(self.duel, seat, self.known_step, known_board)
        vars(snapshot).update(places=self.places, notes=self.notes)
        return snapshot

    @cached_property
    def places(self) -> list[SeatStatus]:
        sealed = Order.objects.sealed_in(self.duel)
        seals = dict(sealed.values_list("seat", "commitment"))
        return [SeatStatus(seat, seals.get(seat.pk, "")) for seat in self.duel.seats.all()]

    def has_sealed(self, seat: Seat) -> bool:
        return any(place.has_sealed for place in self.places if place.seat == seat)

    @property
    def awaited(self) -> list[Seat]:
        return [place.seat for place in self.places if place.seat.is_asked and not place.has_sealed]

    @property
    def fighting(self) -> list[Seat]:
        standing = (
            {panel.seat for panel in self.board.panels if not panel.out} if self.board else ()
        )
        return [seat for seat in self.duel.seats.all() if seat.name in standing]

    @cached_property
    def board(self) -> Board | None:
        if not self.duel.has_begun:
            return None
        if self.known_board:
            return self.known_board
        column = "position" if self.seat else "board"  # the public's page reads no secret
        step = self.known_step or self.duel.steps.only("duel", column).get(number=self.duel.shown)
        if self.seat is None:
            return load(step.board, Board)
        position = position_of(self.duel, step)
        # A newcomer whose arrival is still held for review is not on the board yet.
        name = self.seat.name if self.seat.name in position.seats else None
        return self.duel.game.board(self.duel.game.view(position.state, name))

    @cached_property
    def notes(self) -> list[Note]:
        return [] if self.duel.lacks("notes") else list(self.duel.notes.all())

    @property
    def outcome(self) -> Outcome | None:
        return load(self.duel.outcome, Outcome) if self.duel.outcome else None

    @property
    def seed_hash(self) -> str:
        return proof.seed_hash(self.duel.server_seed)

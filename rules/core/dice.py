"""Dice that are a keyed hash of the duel's seed, so a step always rolls the same."""

import hmac
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.core.codec import Value, as_key
from rules.core.refusals import Refused

Faces = Mapping[str, Mapping[str, Sequence[int]]]  # seat, then purpose
T = TypeVar("T")


class Roll(Value, frozen=True):
    seat: str
    purpose: str
    sides: int
    face: int
    by_hand: bool = False
    secret: bool = False


class Dice:
    """The dice of one step.

    A script's `given` faces must last for the whole roll. Faces that a storyteller `entered`
    beforehand are used while they last, and then the seed takes over. It also stands in for one
    that is too large for its die, which is then listed in `misfits`.
    """

    def __init__(
        self, seed: str, step: int, *, given: Faces | None = None, entered: Faces | None = None
    ) -> None:
        self._seed = seed.encode()
        self._step = step
        self._given = {
            (seat, as_key(purpose)): faces
            for seat, rolls in (given or {}).items()
            for purpose, faces in rolls.items()
        }
        self._entered = entered or {}
        self._has_any = bool(given or entered)
        self._thrown: dict[tuple[str, str], int] = defaultdict(int)
        self.rolls: list[Roll] = []
        self.misfits: list[Roll] = []

    def roll(self, seat: str, purpose: str, sides: int, *, secret: bool = False) -> Roll:
        """Throw one die for a seat, or for the table (""). A secret die is never exported early."""
        index = self._thrown[seat, purpose]
        self._thrown[seat, purpose] += 1
        by_hand = self._by_hand(seat, purpose, sides, index) if self._has_any else None
        if by_hand and by_hand > sides:
            self.misfits.append(Roll(seat, purpose, sides, by_hand, by_hand=True, secret=secret))
            by_hand = None
        face = by_hand or self._from_seed(seat, purpose, sides, index)
        roll = Roll(seat, purpose, sides, face, by_hand=bool(by_hand), secret=secret)
        self.rolls.append(roll)
        return roll

    def choose(self, seat: str, purpose: str, among: Sequence[T], *, secret: bool = False) -> T:
        return among[self.roll(seat, purpose, len(among), secret=secret).face - 1]

    def rewind(self) -> None:
        """Forget what has been thrown, so that the step can be played again from its start."""
        self._thrown.clear()
        self.rolls.clear()
        self.misfits.clear()

    def has_faces(self, seat: str, purpose: str) -> bool:
        """Whether faces thrown elsewhere are waiting to be used for this."""
        faces = self._given.get((seat, purpose)) or self._entered.get(seat, {}).get(purpose, ())
        return len(faces) > self._thrown[seat, purpose]

    def _by_hand(self, seat: str, purpose: str, sides: int, index: int) -> int | None:
        if (given := self._given.get((seat, as_key(purpose)))) is not None:
            roll = f"{seat or 'The table'}'s “{purpose}” roll"
            if index >= len(given):
                raise Refused(f"{roll} needs more dice than the {len(given)} given.")
            if not 1 <= given[index] <= sides:
                raise Refused(f"{roll} uses a d{sides}, which cannot show {given[index]}.")
            return given[index]
        entered = self._entered.get(seat, {}).get(purpose, ())
        return entered[index] if index < len(entered) else None

    def _from_seed(self, seat: str, purpose: str, sides: int, index: int) -> int:
        label = b"[%d, %b, %d]" % (self._step, _quoted(seat, purpose), index)
        # With 256 bits, the bias of the remainder is far too small to measure.
        return int.from_bytes(hmac.digest(self._seed, label, "sha256")) % sides + 1


@lru_cache(maxsize=1024)
def _quoted(seat: str, purpose: str) -> bytes:
    """The middle of a die's label, which is the JSON list [step, seat, purpose, index]."""
    return json.dumps([seat, purpose])[1:-1].encode()

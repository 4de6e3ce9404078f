"""Plays a duel script, with no database or server."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from rules.core.codec import Json, as_key, dump
from rules.core.dice import Faces
from rules.core.events import Event, known_to
from rules.core.judging import judge
from rules.core.referee import Entry, Position, Referee
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.rulings import Remark, Ruling, Undo
from rules.core.script import Script, ScriptStep
from rules.core.setup import folded
from rules.core.spelling import nearest
from rules.core.system import Outcome

T = TypeVar("T")


@dataclass
class Playback:
    """A duel in memory. `entries` is its whole log; `steps` groups them as the script does."""

    referee: Referee
    entries: list[Entry]
    steps: list[list[Entry]] = field(default_factory=list)
    # The numbers of the entries that each undo took back, by the number of that undo.
    undone: dict[int, list[int]] = field(default_factory=dict)
    _standing: dict[int, bool] = field(default_factory=dict)  # whether each is a ruling, by number

    @classmethod
    def begin(cls, script: Script) -> "Playback":
        system = find_system(script.system)
        if isinstance(version := script.proof.get("rules_version", script.rules_version), int):
            system = system.at_version(version)
        referee = Referee(system, str(script.seed))
        return cls(referee, [referee.start(script.setup)])

    @property
    def position(self) -> Position:
        return self.entries[-1].position

    @property
    def outcome(self) -> Outcome | None:
        return self.referee.outcome(self.position)

    def play(self, step: ScriptStep) -> None:
        if step.orders is None and not step.rulings:
            raise Refused("It holds no orders.")
        first = len(self.entries)
        if step.seed is not None:
            self.referee = Referee(self.referee.system, step.seed)
        for part in step.parts:
            self.entries.append(
                self._step(part) if isinstance(part, ScriptStep) else self._rule(part)
            )
        self.steps.append(self.entries[first:])

    def public_events(self, entry: Entry) -> list[Event]:
        clock = self.referee.system.clock(self.position.state)
        return known_to(None, entry.events, clock=clock, over=self.outcome is not None)

    def tally(self, entry: Entry) -> Json:
        system = self.referee.system
        tally: Json = dump(system.tally(system.view(entry.position.state, None)))
        return tally

    def answer(self) -> Json:
        """What `arbitrate --json` prints."""
        return {"steps": list(self._told_steps()), "outcome": dump(self.outcome)}

    def _told_steps(self) -> Iterator[Json]:
        for entries in self.steps:
            events = [event for entry in entries for event in self.public_events(entry)]
            yield {"seats": self.tally(entries[-1]), "events": dump(events)}

    def _step(self, step: ScriptStep) -> Entry:
        orders, rolls = self._by_seat(step.orders or {}), self._by_seat(step.rolls)
        if strangers := rolls.keys() - {"", *self.position.seats}:
            raise Refused(f"It has rolls for “{min(strangers)}”, who is not in this duel.")
        entry = self.referee.step(self.position, orders, len(self.entries), rolls)
        self._check_roll_names(rolls, entry)
        self._standing[len(self.entries)] = False
        return entry

    def _by_seat(self, written: Mapping[str, T]) -> dict[str, T]:
        """The same mapping, with each seat's name as the duel spells it."""
        seats = {folded(seat): seat for seat in self.position.seats}
        named = {}
        for name, value in written.items():
            seat = seats.get(folded(name), name)
            if seat in named:
                raise Refused(f"It names {seat} twice.")
            named[seat] = value
        return named

    def _check_roll_names(self, rolls: Faces, entry: Entry) -> None:
        """Refuse faces given under an unknown name, since the seed would silently roll instead."""
        system = self.referee.system
        used = {as_key(roll.purpose) for roll in entry.rolls}
        for seat, own in rolls.items():
            for name in (name for name in own if as_key(name) not in used):
                known = system.roll_names(system.view(self.position.state, None))
                if as_key(name) not in map(as_key, known):
                    near = nearest(name, known)
                    raise Refused(
                        f"{seat or 'The table'} has faces for “{name[:40]}”, which is no roll in "
                        f"this game.{f' Did you mean “{near}”?' if near else ''}"
                    )

    def _rule(self, ruling: Ruling) -> Entry:
        number, undone = len(self.entries), []
        if isinstance(ruling, Undo):
            undone = list(self._standing)[ruling.first_undone(list(self._standing.values())) :]
        earlier = self.entries[undone[0] - 1].position if undone else None
        entry = judge(self.referee, self.position, ruling, earlier=earlier)
        if undone:
            self.undone[number] = undone
            self._standing = {n: each for n, each in self._standing.items() if n < undone[0]}
        elif not isinstance(ruling, Remark):
            self._standing[number] = True
        return entry


def play(script: Script, *, between_steps: Callable[[], None] = lambda: None) -> Playback:
    playback = Playback.begin(script)
    for number, step in enumerate(script.steps, start=1):
        between_steps()
        try:
            playback.play(step)
        except Refused as refused:
            raise Refused(f"Step {number}: {refused}") from None
    return playback

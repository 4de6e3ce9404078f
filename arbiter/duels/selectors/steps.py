"""The steps of a duel as one audience may see them. No rule code runs here."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.selectors.rulings import with_rewound
from arbiter.duels.selectors.summaries import GaugeChange, gauge_changes, headlines
from arbiter.duels.selectors.turns import Turn, turns_of
from arbiter.pacing import give_way
from rules.core.boards import Board
from rules.core.codec import Json, load
from rules.core.events import Event, Part
from rules.core.secrecy import SecretEvent
from rules.core.system import Outcome

# A secret is told within a few steps, or else when the duel ends.
MAX_STEPS_TO_DISCLOSURE = 24


@dataclass(frozen=True)
class VisibleStep:
    """One step of the log, holding only what its audience may know."""

    number: int
    kind: str
    title: str
    at: datetime
    fingerprint: str
    events: list[Event]
    revealed: list[SecretEvent]  # what became public with this step
    confided: list[Event]  # what only this audience's seat learned in it
    tally: Json
    outcome: Outcome | None
    is_undone: bool
    stored_board: Json
    is_rewound: bool = False  # as `is_undone`, and also for a remark that an undo went back past
    # What only the steps around it can tell: see `in_context`.
    changes: Sequence[GaugeChange] = ()
    disclosed: Sequence[Event] = ()  # its own secrets that have become public

    @cached_property
    def board(self) -> Board:
        """The board as the public saw it after this step."""
        return load(self.stored_board, Board)

    @cached_property
    def turns(self) -> list[Turn]:
        return turns_of(self.number, self.events, self.revealed, self.disclosed)

    @property
    def headlines(self) -> list[Event]:
        return headlines(self.events, self.board)

    @property
    def still_secret(self) -> list[Event]:
        return [event for event in self.confided if event not in self.disclosed]

    @property
    def revealed_facts(self) -> list[SecretEvent]:
        """What became public with this step, but for prose, which is among its turns."""
        return [each for each in self.revealed if each.event.part is not Part.PROSE]

    @property
    def questions(self) -> list[Event]:
        return self._of(Part.QUESTION)

    @property
    def prose(self) -> list[Event]:
        return self._of(Part.PROSE)

    @property
    def actions(self) -> list[Event]:
        return self._of(Part.ACTION)

    @property
    def effects(self) -> list[Event]:
        return self._of(Part.EFFECT, Part.QUESTION)

    @property
    def rulings(self) -> list[Event]:
        return self._of(Part.RULING)

    def _of(self, *parts: Part) -> list[Event]:
        return [event for event in self.events if event.part in parts]


def visible_steps(
    duel: Duel, seat: Seat | None = None, *, first: int = 0, last: int | None = None
) -> list[VisibleStep]:
    """The shown steps from `first` to `last`, oldest first, in one query."""
    last = duel.shown if last is None else min(last, duel.shown)
    unread = ["position", "rolls", "given", "seeding", *([] if seat else ["secrets"])]
    steps = duel.steps.filter(number__range=(first, last)).defer(*unread)
    return [visible_step(step, seat) for step in with_rewound(steps, up_to=duel.shown)]


def steps_in_context(duel: Duel, seat: Seat | None, *, first: int, last: int) -> list[VisibleStep]:
    """As `visible_steps`, each with the gauges that it moved and its secrets that are out."""
    steps = visible_steps(duel, seat, first=max(0, first - 1), last=last)
    before = steps.pop(0).board if first else None
    soon = Q(number__range=(last + 1, min(duel.shown, last + MAX_STEPS_TO_DISCLOSURE)))
    later = duel.steps.filter(soon | Q(number=duel.shown)).values_list("revealed", flat=True)
    revealed = [load(each, list[SecretEvent]) for each in later] if last < duel.shown else []
    return in_context(steps, before, [each for told in revealed for each in told])


def in_context(
    steps: Sequence[VisibleStep], before: Board | None, revealed_later: Iterable[SecretEvent] = ()
) -> list[VisibleStep]:
    """Fill in `changes` and `disclosed` for a run of steps. `before` is the board before them."""
    revealed = [*(each for step in steps for each in step.revealed), *revealed_later]
    boards = [before, *(step.board for step in steps)]
    return [
        dataclasses.replace(
            step,
            changes=gauge_changes(board, step.board) if board else (),
            disclosed=[each.event for each in revealed if each.step == step.number],
        )
        for step, board in zip(steps, boards, strict=False)
    ]


def visible_step(step: Step, seat: Seat | None = None) -> VisibleStep:
    """A stored step as a seat may see it, or as the public may if `seat` is None."""
    give_way()
    return VisibleStep(
        number=step.number,
        kind=step.kind,
        title=step.title,
        at=step.created_at,
        fingerprint=step.fingerprint,
        events=[_moderated(step, event) for event in load(step.events, list[Event])],
        revealed=[
            replace(each, event=_moderated(step, each.event))
            for each in load(step.revealed, list[SecretEvent])
        ],
        confided=list(secrets_known_to(step, seat)) if seat else [],
        tally=step.tally,
        outcome=load(step.outcome, Outcome) if step.outcome else None,
        is_undone=step.is_rewound and step.can_be_undone,
        is_rewound=step.is_rewound,
        stored_board=step.board,
    )


def secrets_known_to(step: Step, seat: Seat) -> Iterable[Event]:
    """The secret events of this step that the seat knows of."""
    for each in load(step.secrets, list[SecretEvent]):
        if each.step == step.number and each.event.secret and seat.name in each.event.secret.seats:
            yield _moderated(step, replace(each.event, secret=None))


def _moderated(step: Step, event: Event) -> Event:
    if event.part is Part.PROSE and event.seat in step.hidden_prose:
        return replace(event, kind="hidden", text=_("(A storyteller has hidden these words.)"))
    return event

"""A duel as the public learned of it, step by step. Everything that leaves the site starts here.

A report holds what was known just after its step: a secret is told by the step that made it public.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext as _

from rules.core.boards import Board, Gauge
from rules.core.events import Event
from rules.core.playback import Playback
from rules.core.quantities import exact
from rules.core.secrecy import SecretEvent, split_secrets
from rules.core.system import Outcome

MAX_NAMED = 6  # duelists, in one line
_QUIET_RULINGS = ("remark", "allow", "set_aside", "dice")


@dataclass(frozen=True, slots=True)
class Revelation:
    """The secrets of an earlier step, now out."""

    number: int
    title: str
    events: Sequence[Event]


@dataclass(frozen=True, slots=True)
class Narrative:
    """Words written outside an order. One that `leads` is read before the step's results."""

    speaker: str
    text: str
    label: str = ""
    leads: bool = False
    is_edited: bool = False


@dataclass(frozen=True, slots=True)
class Report:
    number: int
    title: str
    events: Sequence[Event]
    board: Board
    revelations: Sequence[Revelation] = ()
    outcome: Outcome | None = None
    fingerprint: str = ""
    is_undone: bool = False
    narration: Sequence[Narrative] = ()

    @property
    def heading(self) -> str:
        return _("%(step)s (undone)") % {"step": self.title} if self.is_undone else self.title

    @property
    def ruling(self) -> str:
        """What the storyteller did, such as "undo", if this is a ruling and not a round."""
        return next((str(e.numbers.get("do")) for e in self.events if e.kind == "ruling"), "")

    @property
    def moves_the_board(self) -> bool:
        return self.ruling not in _QUIET_RULINGS


def reports_of(playback: Playback) -> Iterator[Report]:
    referee, system = playback.referee, playback.referee.system
    undoes = {number: taken[0] for number, taken in playback.undone.items()}
    undone = {number for taken in playback.undone.values() for number in taken}
    kept: list[SecretEvent] = []
    for number, entry in enumerate(playback.entries):
        revealed, kept = split_secrets(
            referee, entry, number=number, earlier=kept, undone=undoes.get(number)
        )
        earlier = (each for each in revealed if each.step != number)
        yield Report(
            number,
            entry.title,
            events=[
                *(event for event in entry.events if not event.secret),
                *(each.event for each in revealed if each.step == number),
            ],
            board=system.board(system.view(entry.position.state, None)),
            revelations=[
                Revelation(step, title, [each.event for each in secrets])
                for (step, title), secrets in groupby(earlier, attrgetter("step", "title"))
            ],
            outcome=referee.outcome(entry.position),
            is_undone=number in undone,
        )


def versus(board: Board) -> str:
    """The sides, as in “Ada & Cy vs Bram”. A crowd is named by its teams, or counted."""
    sides: dict[str, list[str]] = {}
    for panel in board.panels:
        sides.setdefault(panel.team or panel.seat, []).append(panel.seat)
    if len(sides) > MAX_NAMED:
        return _("%(count)d duelists") % {"count": len(board.panels)}
    is_crowd = len(board.panels) > MAX_NAMED
    return f" {_('vs')} ".join(sides if is_crowd else map(" & ".join, sides.values()))


def verdict(outcome: Outcome) -> str:
    if not outcome.winners:
        return _("The duel is a draw.")
    return _("Victory to %(winners)s.") % {"winners": " & ".join(outcome.winners)}


def reading(gauge: Gauge) -> str:
    """As in “17/25”. A third would read as “25/3/25”, so it is rounded and marked."""
    return f"{_figure(gauge.value)}/{_figure(gauge.maximum)}"


def fullness(gauge: Gauge) -> Fraction:
    share = Fraction(gauge.value, gauge.maximum) if gauge.maximum > 0 else Fraction(0)
    return min(max(share, Fraction(0)), Fraction(1))


def _figure(quantity: Fraction) -> str:
    rounded = round(quantity, 3)
    return exact(quantity) if rounded == quantity else f"≈{exact(round(quantity, 2))}"

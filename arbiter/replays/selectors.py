"""A duel's whole course, from the public boards that its steps stored."""

from dataclasses import dataclass

from arbiter.duels.models import Duel
from rules.core.boards import Panel
from rules.core.codec import load


@dataclass(frozen=True, slots=True)
class Moment:
    number: int
    title: str
    panels: tuple[Panel, ...]


def moments_of(duel: Duel) -> list[Moment]:
    shown = duel.steps.filter(number__lte=duel.shown).values_list("number", "title", "board")
    return [
        Moment(number, title, load(board["panels"], tuple[Panel, ...]))
        for number, title, board in shown
    ]

"""A duel's whole state, secrets included. For services and `System.view`, never for a page."""

from arbiter.duels.models import Duel, Step
from rules.core.referee import Position


def position_of(duel: Duel, step: Step) -> Position:
    return duel.referee.load_position(step.position)


def shown_position(duel: Duel) -> Position:
    return position_of(duel, duel.steps.only("duel", "position").get(number=duel.shown))


def latest_step(duel: Duel) -> Step:
    return duel.steps.get(number=duel.latest)

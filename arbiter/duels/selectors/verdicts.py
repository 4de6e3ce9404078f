"""A duel's counted ballots, read from its public log."""

from dataclasses import dataclass

from arbiter.duels.models import Duel
from arbiter.duels.selectors.rulings import standing_steps
from arbiter.duels.selectors.steps import VisibleStep, visible_steps
from rules.core.ballots import speaker
from rules.core.codec import Json
from rules.core.events import Event


@dataclass(frozen=True, slots=True)
class OpenedBallot:
    judge: str
    text: str
    totals: dict[str, int]
    scorecard: list[Json]  # a row for each criterion of the rubric
    comment: str  # a notice in its place, if a storyteller has hidden it


@dataclass(frozen=True, slots=True)
class Count:
    """One opening of the ballots. After a tie, a duel may have another."""

    step: VisibleStep
    ballots: list[OpenedBallot]
    findings: list[str]  # what the game made of them


def counts_of(duel: Duel) -> list[Count]:
    """The counts that stand, the latest first."""
    rulings = (step for step in standing_steps(duel, up_to=duel.shown) if step.ruling)
    numbers = [step.number for step in rulings if step.ruling["do"] == "judgement"]
    if not numbers:
        return []
    steps = visible_steps(duel, first=numbers[0], last=numbers[-1])
    return [_count(step) for step in reversed(steps) if step.number in numbers]


def _count(step: VisibleStep) -> Count:
    comments = {event.seat: event.text for event in step.prose}

    def opened(event: Event) -> OpenedBallot:
        comment = comments.get(speaker(event.numbers["judge"]), "")
        return OpenedBallot(text=event.text, comment=comment, **event.numbers)

    return Count(
        step,
        [opened(event) for event in step.effects if event.kind == "ballot"],
        [event.text for event in step.effects if event.kind != "ballot"],
    )

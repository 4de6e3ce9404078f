"""Finds the steps that make up one round, in a game whose duelists take turns."""

from dataclasses import dataclass, field

from arbiter.duels.models import Duel, Step


@dataclass(slots=True)
class Round:
    name: str
    numbers: list[int] = field(default_factory=list)  # of its steps, with the rulings among them
    turns: int = 0


def round_of(duel: Duel, number: int) -> Round | None:
    """The round that a step is part of, as far as it is shown, if it has several turns."""
    rounds: list[Round] = []
    shown = duel.steps.filter(number__lte=duel.shown).values_list("number", "kind", "title")
    for each, kind, title in shown:
        if kind != Step.Kind.RULING:
            name = duel.game.round_name(title)
            if not rounds or rounds[-1].name != name:
                rounds.append(Round(name))
            rounds[-1].turns += 1
        rounds[-1].numbers.append(each)
    return next((each for each in rounds if number in each.numbers and each.turns > 1), None)

"""Whom an effect falls on, and how much of it."""

from math import ceil

from rules.taom.definitions import Effect
from rules.taom.engine.actors import Actor
from rules.taom.engine.triggers import Firing
from rules.taom.numbers import Quantity
from rules.taom.vocabulary import Who


def subjects(firing: Firing, effect: Effect) -> list[Actor]:
    fight, owner = firing.fight, firing.owner
    match effect.who:
        case Who.OWNER:
            chosen = [owner]
        case Who.OPPONENT:
            chosen = list(firing.opponents)
        case Who.BOTH:
            chosen = list(dict.fromkeys([owner, *firing.opponents]))
        case Who.ALLIES:
            chosen = [each for each in fight.standing() if not each.is_enemy_of(owner)]
        case Who.ENEMIES:
            chosen = fight.enemies_of(owner)
        case Who.EVERYONE:
            chosen = fight.standing()
    return [each for each in chosen if not each.now.out]


def amount(firing: Firing, effect: Effect, subject: Actor | None = None) -> Quantity:
    """An effect's amount. A subject other than the owner counts as the opponent in it."""
    value = firing.context(None if subject is firing.owner else subject).amount(effect.amount)
    return ceil(value) if effect.round_up else value

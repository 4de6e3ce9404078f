"""Throwing a pool (M1), and telling of it with every die."""

from dataclasses import dataclass

from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.rulings import Waivers
from rules.core.wording import count
from rules.mage.pools import Pool

SIDES = 10
LOWEST_SUCCESS = 8

_PURPOSES = {
    "trash_talk": ("talks trash", "M5"),
    "attack": ("attacks", "M8"),
    "invoke": ("invokes", "M12"),
}


@dataclass(frozen=True, slots=True)
class Throw:
    successes: int
    event: Event


@dataclass(frozen=True, slots=True)
class Roller:
    """The dice of one step, and the rules that the storyteller has set aside for it."""

    dice: Dice
    waivers: Waivers

    def throw(self, seat: str, purpose: str, pool: Pool) -> Throw:
        pool = pool.under(self.waivers, seat)
        lowest = SIDES if pool.is_chance_die else LOWEST_SUCCESS
        again = pool.chance_die_again or not pool.is_chance_die
        rolls, left = [], max(1, pool.size)
        while left:
            rolls.append(roll := self.dice.roll(seat, purpose, SIDES))
            if not (again and roll.face == SIDES):
                left -= 1
        successes = sum(roll.face >= lowest for roll in rolls)
        added = len(rolls) - max(1, pool.size)
        tens = f", and {added} more for {'a 10' if added == 1 else 'the 10s'}" if added else ""
        result = count(successes, "success", "successes") if successes else "no success"
        verb, rule = _PURPOSES[purpose]
        dice = [
            {"sides": SIDES, "face": r.face, "by_hand": r.by_hand, "hit": r.face >= lowest}
            for r in rolls
        ]
        event = Event(
            purpose,
            f"{seat} {verb} with {pool}{tens}: {result}.",
            seat=seat,
            rule=rule,
            arithmetic=pool.arithmetic,
            numbers={"pool": pool.size, "successes": successes, "dice": dice},
        )
        return Throw(successes, event)

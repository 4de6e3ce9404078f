"""Damage that is about to be rolled, and what a total would mean."""

from dataclasses import dataclass, replace

from rules.spell_duel.fighters import Fighter
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import Clause
from rules.spell_duel.trait_rolls import (
    RAISE,
    Modifier,
    from_edges,
    from_effects,
    joker,
    wards,
    weapon_of,
)


@dataclass(frozen=True, slots=True)
class Blow:
    attacker: str
    victim: str
    source: str
    dice: tuple[int, ...]
    modifiers: tuple[Modifier, ...]

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def pool(self) -> str:
        return " + ".join(f"{self.dice.count(n)}d{n}" for n in dict.fromkeys(self.dice))


def power_blow(
    caster: Fighter, victim: Fighter, source: str, clause: Clause, *, raised: bool, extra: bool
) -> Blow:
    dice = (clause.sides,) * (clause.strength(raised) + extra)
    return _blow(caster, victim, source, dice, wards(victim))


def weapon_blow(attacker: Fighter, victim: Fighter, attack: Action, *, raised: bool) -> Blow:
    weapon, dice, flat = weapon_of(attacker, attack), [], 0
    for term in weapon.damage.replace("-", "+-").split("+"):
        number, is_dice, sides = term.partition("d")
        if term == "Str":
            dice.append(attacker.die("Strength").sides)
            flat += attacker.die("Strength").bonus
        elif is_dice:
            dice += [int(sides)] * int(number or 1)
        else:
            flat += int(number)
    modifiers = [Modifier(weapon.name, flat, "S26"), *from_effects(attacker, "smite", "S26")]
    return _blow(attacker, victim, weapon.name, (*dice, *[6] * raised), modifiers)


def rerolled_blow(attacker: Fighter, blow: Blow) -> Blow:
    """The blow as it is rolled again for a Benny."""
    return replace(blow, modifiers=(*blow.modifiers, *from_edges(attacker, "damage_reroll_bonus")))


def hardness(victim: Fighter) -> int:
    """The Hardness of the Barrier that shelters them, or 0."""
    return max((effect.amount for effect in victim.having("barrier")), default=0)


def is_stopped(victim: Fighter, damage: int) -> bool:
    return damage < max(victim.toughness, hardness(victim))


def wounds_from(victim: Fighter, damage: int) -> int:
    """B5: the Wounds from damage that was not stopped."""
    return (damage - victim.toughness) // RAISE or int(victim.is_("shaken"))


def _blow(
    attacker: Fighter, victim: Fighter, source: str, dice: tuple[int, ...], more: list[Modifier]
) -> Blow:
    modifiers = tuple(each for each in (joker(attacker), *more) if each.amount)
    return Blow(attacker.name, victim.name, source, dice, modifiers)

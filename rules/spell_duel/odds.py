"""The odds of each kind of roll. Acing has no limit, so a sum stops where it is below 10⁻¹²."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from rules.spell_duel.blows import Blow, hardness, is_stopped, rerolled_blow, wounds_from
from rules.spell_duel.fighters import Fighter
from rules.spell_duel.purposes import WILD_DIE
from rules.spell_duel.rolls import raise_mark
from rules.spell_duel.step_state import Contest, Hit, Result
from rules.spell_duel.trait_rolls import RAISE, TraitRoll, soak_roll

NEGLIGIBLE = 1e-12


class Rolled(NamedTuple):
    result: Result
    rerolled: bool


class Contested(NamedTuple):
    contest: Contest
    actor_rerolled: bool
    defender_rerolled: bool


class Struck(NamedTuple):
    hit: Hit
    rerolled: bool
    soak_tried: bool


def critical(roll: TraitRoll) -> Fraction:
    return Fraction(1, roll.die.sides * WILD_DIE)


def reaching(roll: TraitRoll, total: int) -> Fraction:
    """The chance that one throw makes this total or more, and is no Critical Failure."""
    return _reaching(roll.die.sides, roll.wild, total - roll.bonus)


def roll_odds(roll: TraitRoll) -> dict[Rolled, Fraction]:
    odds = {Rolled(result, False): chance for result, chance in _one_throw(roll).items()}
    if roll.reroll:
        miss, again = odds.pop(Rolled(Result(), False)), _one_throw(roll.second_try)
        odds |= {Rolled(result, True): miss * chance for result, chance in again.items()}
    return odds


def totals(roll: TraitRoll, least: int) -> Iterator[tuple[int, Fraction]]:
    """Each total of one throw from `least` up, with its chance."""
    for total in count(least):
        if (chance := reaching(roll, total)) < NEGLIGIBLE:
            return
        yield total, chance - reaching(roll, total + 1)


def contest_odds(actor: TraitRoll, defender: TraitRoll) -> dict[Contested, float]:
    odds: dict[Contested, float] = defaultdict(float)
    for (result, rerolled), chance in roll_odds(actor).items():
        if not result.success:
            odds[Contested(Contest(critical=result.critical), rerolled, False)] += float(chance)
    throws = [(actor, False, Fraction(1))]
    if actor.reroll:
        throws.append((actor.second_try, True, _one_throw(actor)[Result()]))
    for throw, rerolled, weight in throws:
        for total, chance in totals(throw, actor.target):
            for contest, defender_rerolled, share in _answers(actor, defender, total):
                odds[Contested(contest, rerolled, defender_rerolled)] += share * (weight * chance)
    return odds


def strike_odds(attacker: Fighter, victim: Fighter, blow: Blow) -> dict[Struck, float]:
    odds: dict[Struck, float] = defaultdict(float)
    felling, soak = victim.most_wounds + 1 - victim.wounds, soak_roll(victim)
    landed: dict[tuple[int, bool, bool], float] = defaultdict(float)
    for damage, rerolled, chance in _damage(attacker, victim, blow):
        broke = 0 < hardness(victim) <= damage
        if is_stopped(victim, damage):
            odds[Struck(Hit(broke_barrier=broke), rerolled, False)] += chance
        else:
            landed[wounds_from(victim, damage), broke, rerolled] += chance
    for (wounds, broke, rerolled), chance in landed.items():
        soaks = victim.would_soak(wounds)
        for left, share in _soaked(soak, wounds, felling) if soaks else [(wounds, 1.0)]:
            hit = Hit(True, min(left, felling), soaks and not left, broke)
            odds[Struck(hit, rerolled, soaks)] += chance * share
    return odds


def _one_throw(roll: TraitRoll) -> dict[Result, Fraction]:
    success, raised = reaching(roll, roll.target), reaching(roll, roll.target + RAISE)
    return {
        Result(critical=True): critical(roll),
        Result(): 1 - success - critical(roll),
        Result(success=True): success - raised,
        Result(success=True, raised=True): raised,
    }


def _answers(
    actor: TraitRoll, defender: TraitRoll, total: int
) -> Iterator[tuple[Contest, bool, float]]:
    """How a defender fares against one total: the contest, whether they reroll, its chance."""
    can_raise = total >= raise_mark(actor, total - RAISE)
    loses = routed = 1.0  # in every throw so far; `routed` is losing by a raise
    throws = (defender, defender.second_try) if defender.reroll else (defender,)
    for number, throw in enumerate(throws):
        fumble, holds = float(critical(throw)), float(reaching(throw, total))
        fumbled = Contest(True, True, total >= raise_mark(actor, 1 + throw.bonus), False, True)
        yield Contest(True), number > 0, loses * holds
        yield fumbled, number > 0, loses * fumble
        loses *= 1 - fumble - holds
        routed *= (1 - fumble - float(reaching(throw, total - RAISE + 1))) * can_raise
    yield Contest(True, True), defender.reroll, loses - routed
    yield Contest(True, True, True), defender.reroll, routed


def _damage(attacker: Fighter, victim: Fighter, blow: Blow) -> Iterator[tuple[int, bool, float]]:
    """Each amount of damage, whether it took a reroll, and its chance."""
    rerolls, stopped = attacker.would_reroll("damage"), {}
    for damage, chance in _amounts(blow).items():
        if rerolls and is_stopped(victim, damage):
            stopped[damage] = chance
        else:
            yield damage, False, chance
    again = _amounts(rerolled_blow(attacker, blow)) if stopped else {}
    first = second = 0.0  # the chance that each throw is below `damage`
    for damage in sorted({*stopped, *again}):  # the better of the two stands
        below = first * second
        first, second = first + stopped.get(damage, 0), second + again.get(damage, 0)
        yield damage, True, first * second - below


def _amounts(blow: Blow) -> dict[int, float]:
    amounts: dict[int, float] = defaultdict(float)
    for rolled, chance in enumerate(_sums(blow.dice)):
        amounts[max(rolled + blow.bonus, 0)] += chance
    return amounts


@lru_cache(maxsize=512)
def _soaked(roll: TraitRoll, wounds: int, felling: int) -> list[tuple[int, float]]:
    """The Wounds left after a Soak, counted up to the number that would fell the victim."""

    def at_most(left: int) -> float:
        return (
            1.0 if left >= min(wounds, felling) else float(reaching(roll, RAISE * (wounds - left)))
        )

    return [
        (left, at_most(left) - (at_most(left - 1) if left else 0))
        for left in range(min(wounds, felling) + 1)
    ]


@lru_cache(maxsize=4096)
def _reaching(sides: int, wild: bool, need: int) -> Fraction:
    if need <= 1:
        return 1 - Fraction(1, sides * WILD_DIE)
    return 1 - (1 - _acing(sides, need)) * (1 - (_acing(WILD_DIE, need) if wild else 0))


def _acing(sides: int, need: int) -> Fraction:
    """The chance that an acing die makes `need` or more."""
    aces, rest = divmod(need - 1, sides)
    return Fraction(sides - rest, sides ** (aces + 1))


@lru_cache(maxsize=128)
def _sums(dice: tuple[int, ...]) -> tuple[float, ...]:
    """The chance of each sum of acing dice, from 0 up."""
    if not dice:
        return (1.0,)
    sides, others = dice[-1], _sums(dice[:-1])
    sums: list[float] = []
    for total in count():
        stops = sum(others[max(total - sides + 1, 0) : total])
        aces = sums[total - sides] if total >= sides else 0
        sums.append((stops + aces) / sides)
        if total > len(others) and max(sums[-sides:]) < NEGLIGIBLE / 1000:
            break
    return tuple(sums)

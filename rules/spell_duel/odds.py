"""The odds of each kind of roll. Acing has no limit, so a sum stops where it is below 10⁻¹²."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from rules.spell_duel.blows import Blow, hardness, is_stopped, wounds_from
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
    success, raised = reaching(roll, roll.target), reaching(roll, roll.target + RAISE)
    miss = 1 - success - critical(roll)
    once = {
        Result(critical=True): critical(roll),
        Result(): miss,
        Result(success=True): success - raised,
        Result(success=True, raised=True): raised,
    }
    odds = {Rolled(result, False): chance for result, chance in once.items()}
    if roll.reroll:
        del odds[Rolled(Result(), False)]
        odds |= {Rolled(result, True): miss * chance for result, chance in once.items()}
    return odds


def totals(roll: TraitRoll, least: int) -> Iterator[tuple[int, Fraction]]:
    """Each total of one throw from `least` up, with its chance."""
    for total in count(least):
        if (chance := reaching(roll, total)) < NEGLIGIBLE:
            return
        yield total, chance - reaching(roll, total + 1)


def contest_odds(actor: TraitRoll, defender: TraitRoll) -> dict[Contested, float]:
    odds: dict[Contested, float] = defaultdict(float)
    reached = dict.fromkeys((False, True), 0.0)  # by whether the actor rerolled
    for (result, rerolled), chance in roll_odds(actor).items():
        if result.success:
            reached[rerolled] += float(chance / reaching(actor, actor.target))
        else:
            odds[Contested(Contest(critical=result.critical), rerolled, False)] += float(chance)
    for total, chance in totals(actor, actor.target):
        for contest, defender_rerolled, share in _answers(actor, defender, total):
            for rerolled, weight in reached.items():
                odds[Contested(contest, rerolled, defender_rerolled)] += weight * share * chance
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


def _answers(
    actor: TraitRoll, defender: TraitRoll, total: int
) -> Iterator[tuple[Contest, bool, float]]:
    """How a defender fares against one total: the contest, whether they reroll, its chance."""
    fumble, holds = float(critical(defender)), float(reaching(defender, total))
    loses = 1 - fumble - holds
    can_raise = total >= raise_mark(actor, total - RAISE)
    routed = (1 - fumble - float(reaching(defender, total - RAISE + 1))) * can_raise
    fumbled = Contest(True, True, total >= raise_mark(actor, 1 + defender.bonus), False, True)
    yield Contest(True), False, holds
    yield fumbled, False, fumble
    if defender.reroll:
        yield Contest(True), True, loses * holds
        yield fumbled, True, loses * fumble
        loses, routed = loses**2, routed**2
    yield Contest(True, True), defender.reroll, loses - routed
    yield Contest(True, True, True), defender.reroll, routed


def _damage(attacker: Fighter, victim: Fighter, blow: Blow) -> Iterator[tuple[int, bool, float]]:
    rerolls, stopped = attacker.would_reroll("damage"), 0.0
    for rolled, chance in enumerate(_sums(blow.dice)):
        damage = max(rolled + blow.bonus, 0)
        if rerolls and is_stopped(victim, damage):
            yield damage, True, (stopped + chance) ** 2 - stopped**2  # the better of two
            stopped += chance
        else:
            yield damage, False, chance
            yield damage, True, stopped * chance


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

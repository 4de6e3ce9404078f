"""Real dice: acing, the Wild Die, rerolls and Soaking, each told as an event."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.core.dice import Roll
from rules.core.wording import count, signed
from rules.spell_duel.blows import Blow, hardness, is_stopped, rerolled_blow, wounds_from
from rules.spell_duel.purposes import CREATURE, WILD, WILD_DIE
from rules.spell_duel.step_state import Chance, Contest, Hit, Result, StepState
from rules.spell_duel.trait_rolls import RAISE, TARGET, Modifier, TraitRoll, itemised, soak_roll
from rules.spell_duel.traits import UNSKILLED


class Throw(NamedTuple):
    total: int
    critical: bool = False

    def reaches(self, target: int) -> bool:
        return not self.critical and self.total >= target


Verdict = Callable[[Throw], str]


class Thrown(Chance):
    def roll(self, step: StepState, check: TraitRoll) -> Result:
        throw = throw_trait(step, check)
        return Result(
            throw.reaches(check.target), throw.reaches(check.target + RAISE), throw.critical
        )

    def contest(self, step: StepState, actor: TraitRoll, defender: TraitRoll) -> Contest:
        def stands(throw: Throw) -> str:
            return "" if throw.reaches(actor.target) else f", short of {actor.target}: a failure"

        attempt = throw_trait(step, actor, stands)
        if not attempt.reaches(actor.target):
            return Contest(critical=attempt.critical)

        def holds(throw: Throw) -> str:
            ending = "holds" if throw.total >= attempt.total else "loses"
            return f" against {attempt.total}, and {ending}"

        answer = throw_trait(step, replace(defender, target=attempt.total), holds)
        won = not answer.reaches(attempt.total)
        raised = won and attempt.total >= raise_mark(actor, answer.total)
        return Contest(True, won, raised, defender_critical=answer.critical)

    def strike(self, step: StepState, blow: Blow) -> Hit:
        victim = step.table[blow.victim]
        damage = _throw_damage(step, blow)
        if is_stopped(victim, damage) and step.table[blow.attacker].would_reroll("damage"):
            _pay_for_reroll(step, blow.attacker)
            again = rerolled_blow(step.table[blow.attacker], blow)
            damage = max(damage, _throw_damage(step, again))
        broke = 0 < hardness(victim) <= damage
        if is_stopped(victim, damage):
            return Hit(broke_barrier=broke)
        wounds = wounds_from(victim, damage)
        if not victim.would_soak(wounds):
            return Hit(True, wounds, broke_barrier=broke)

        def cancelled(throw: Throw) -> int:
            return min(throw.total // RAISE, wounds) if throw.reaches(TARGET) else 0

        def soaks(throw: Throw) -> str:
            return f", which cancels {cancelled(throw)} of {count(wounds, 'Wound')}"

        step.spend_benny(victim.name)
        left = wounds - cancelled(throw_trait(step, soak_roll(victim), soaks))
        return Hit(True, left, not left, broke)

    def plain(self, step: StepState, who: str, purpose: str, sides: int) -> int:
        roll = _die(step, who, purpose, sides)
        step.untold_dice += _shown([roll], hit=False)
        return roll.face


def raise_mark(actor: TraitRoll, defence: int) -> int:
    """S19: the total that wins an opposed roll with a raise."""
    return (max(defence, actor.target) if actor.target > TARGET else defence) + RAISE


def throw_trait(step: StepState, check: TraitRoll, verdict: Verdict | None = None) -> Throw:
    first = _throw_once(step, check, verdict)
    if first.critical or first.reaches(check.target) or not check.reroll:
        return first
    if check.free_reroll:
        text = f"{check.who} rolls again for free, for {check.free_reroll}."
        step.tell("reroll", text, check.who, "S30")
    else:
        _pay_for_reroll(step, check.who)
    second = _throw_once(step, check.second_try, verdict)
    return second if second.critical else max(first, second)


def _throw_once(step: StepState, check: TraitRoll, verdict: Verdict | None) -> Throw:
    own = _acing(step, check.who, check.purpose, check.die.sides)
    wild: list[Roll] = []
    if check.wild:
        wild = _acing(step, check.who, check.purpose + WILD, WILD_DIE)
    elif own[0].face == 1:  # an Extra's 1 is critical only if a d6 agrees
        wild = [_die(step, check.who, check.purpose + WILD, WILD_DIE)]
    kept = wild if check.wild and _sum(wild) > _sum(own) else own
    throw = Throw(_sum(kept) + check.bonus, own[0].face == 1 and wild[0].face == 1)
    hit = throw.reaches(check.target)
    step.untold_dice += _shown(own, hit=hit and kept is own)
    step.untold_dice += _shown(wild, hit=hit and kept is wild, wild=True)
    arithmetic = f"{check.trait} {check.die} rolls {_faces(own)}"
    if check.wild:
        arithmetic += f", Wild Die {_faces(wild)}"
    elif wild:
        arithmetic += f" (and {_faces(wild)} on a d6, where a second 1 is critical)"
    own_label = "unskilled" if check.die == UNSKILLED else str(check.die)
    modifiers = (Modifier(own_label, check.die.bonus, ""), *check.modifiers)
    if terms := itemised(modifiers):
        arithmetic += f"; {_sum(kept)}{terms} = {_number(throw.total)}"
    result = _number(throw.total) + (verdict(throw) if verdict else _grade(throw, check.target))
    step.tell(
        check.purpose,
        f"{check.who} {check.phrase}: {'a Critical Failure' if throw.critical else result}.",
        check.who,
        check.rule,
        arithmetic=arithmetic,
        total=throw.total,
        target=check.target,
        critical=throw.critical,
    )
    return throw


def _throw_damage(step: StepState, blow: Blow) -> int:
    victim = step.table[blow.victim]
    rolls = [roll for n in blow.dice for roll in _acing(step, blow.attacker, "damage", n)]
    total = _sum(rolls) + blow.bonus
    damage = max(total, 0)
    if damage < hardness(victim):
        result = f"a barrier of Hardness {hardness(victim)} stops it"
    elif damage < victim.toughness:
        result = f"no harm against Toughness {victim.toughness}"
    else:
        wounds = wounds_from(victim, damage)
        harm = count(wounds, "Wound") if wounds else "Shaken"
        again = " (Shaken twice)" if wounds and damage < victim.toughness + RAISE else ""
        result = f"against Toughness {victim.toughness} that is {harm}{again}"
    step.untold_dice += _shown(rolls, hit=not is_stopped(victim, damage))
    step.tell(
        "damage",
        f"{victim.name} is hit by {blow.source} for {damage} damage: {result}.",
        blow.attacker,
        "B5",
        arithmetic=f"{blow.pool} rolls {_faces(rolls, total=False)}{itemised(blow.modifiers)}"
        f" = {_number(total)}{', which counts as 0' * (total < 0)}",
        total=damage,
        toughness=victim.toughness,
    )
    return damage


def _pay_for_reroll(step: StepState, who: str) -> None:
    step.spend_benny(who)
    left = step.table[who].bennies
    text = f"{who} spends a Benny to roll again."
    arithmetic = f"{left + 1} − 1 = {count(left, 'Benny', 'Bennies')}"
    step.tell("reroll", text, who, "S28", arithmetic=arithmetic)


def _die(step: StepState, who: str, purpose: str, sides: int) -> Roll:
    roller = step.table[who]
    return step.dice.roll(roller.seat, CREATURE + purpose if roller.master else purpose, sides)


def _acing(step: StepState, who: str, purpose: str, sides: int) -> list[Roll]:
    rolls = [_die(step, who, purpose, sides)]
    while rolls[-1].face == sides:
        rolls.append(_die(step, who, purpose, sides))
    return rolls


def _grade(throw: Throw, target: int) -> str:
    margin = throw.total - target
    grade = "a raise" if margin >= RAISE else "a success" if margin >= 0 else "a failure"
    return f" against {target}, {grade}"


def _shown(rolls: Sequence[Roll], **marks: bool) -> list[dict[str, Any]]:
    return [{"sides": r.sides, "face": r.face, "by_hand": r.by_hand, **marks} for r in rolls]


def _sum(rolls: Sequence[Roll]) -> int:
    return sum(roll.face for roll in rolls)


def _faces(rolls: Sequence[Roll], *, total: bool = True) -> str:
    faces = " + ".join(str(roll.face) for roll in rolls)
    return f"{faces} = {_sum(rolls)}" if total and len(rolls) > 1 else faces


def _number(total: int) -> str:
    return signed(total).lstrip("+")

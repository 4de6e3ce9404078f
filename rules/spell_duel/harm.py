"""Conditions, Wounds, Fatigue and falling."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.wording import count
from rules.spell_duel import statuses
from rules.spell_duel.blows import Blow
from rules.spell_duel.fighters import EXHAUSTING_FATIGUE, Effect
from rules.spell_duel.step_state import StepState
from rules.spell_duel.trait_rolls import trait_roll

_SOURCELESS_IN_VERSION_1 = ("shaken", "distracted", "vulnerable", "stunned")


def afflict(
    step: StepState, name: str, status: str, rule: str, source: Effect | None = None
) -> None:
    """Give a fighter a status. `source` says which power caused it, and how that can end."""
    table = step.table
    if status == statuses.ASLEEP:
        fall(step, name, statuses.ASLEEP, f"{name} falls asleep.", "S10")
        return
    if table.version == 1 and status in _SOURCELESS_IN_VERSION_1:
        source = None
    effect, until = replace(source, kind=status) if source else Effect(status), ""
    if effect.shrugged_by:
        until = f" until they shrug it off with {effect.shrugged_by}"
    elif status in statuses.TEST_RESULTS and not table.ordinary:
        until, rule = " until the end of round 3", "S6"
    elif status in statuses.TEST_RESULTS and not effect.is_open_ended:
        own_turn = table.queue[:1] == (table[name].seat,)
        effect, until = replace(effect, turns=1 + own_turn), " through their next turn"
    step.add(name, effect)
    text = f"{name} is {status.title()}{until}. {statuses.IN_SHORT[status]}"
    step.tell("status", text, name, rule, status=status)
    if status == "stunned":
        afflict(step, name, "distracted", "B4", source)


def strike(step: StepState, blow: Blow) -> int:
    """Roll a blow's damage and apply it. Returns the Wounds that it caused."""
    name = blow.victim
    if step.table[name].out:
        fall(step, name, statuses.DEAD, f"{name} is helpless, and dies by {blow.source}.", "S24")
        return 0
    hit = step.chance.strike(step, blow)
    if hit.broke_barrier:
        step.clear(name, "barrier")
        step.tell("barrier_falls", f"The barrier in front of {name} breaks.", name, "S21")
    if hit.soaked:
        step.clear(name, "shaken")
        step.tell("soaked", f"{name} takes no Wound and is not Shaken.", name, "B6")
    elif hit.landed:
        step.add(name, Effect("shaken"))
        _wound(step, name, hit.wounds)
    return hit.wounds


def tire(step: StepState, name: str, levels: int, rule: str) -> None:
    before = step.table[name].fatigue
    after = min(before + levels, EXHAUSTING_FATIGUE)
    step.change(name, fatigue=after)
    arithmetic = f"{before} + {after - before} = {after} Fatigue"
    text = f"{name} takes {count(after - before, 'level')} of Fatigue."
    step.tell("fatigue", text, name, rule, arithmetic=arithmetic, fatigue=after)
    if after == EXHAUSTING_FATIGUE and not _petrify(step, name):
        fall(step, name, statuses.INCAPACITATED, f"{name} collapses, Incapacitated.", "B7")


def fall(step: StepState, name: str, how: str, text: str, rule: str) -> None:
    """Take a fighter out of the fight, with their creatures and the powers they sustain."""
    step.tell("out", text, name, rule, out=how)
    step.change(name, out=how, watched_by=())
    end_powers(step, lambda effect: effect.caster == name and effect.last_round > 0)
    fighters = step.table.fighters
    step.set(fighters=tuple(f for f in fighters if not (f.master and name in (f.name, f.master))))


def end_powers(step: StepState, ends: Callable[[Effect], bool]) -> list[str]:
    """End the effects of powers that `ends` picks, and return those powers' names."""
    ended = [(bearer, effect) for bearer, effect in step.table.in_effect() if ends(effect)]
    for bearer, _ in ended:
        step.drop(bearer.name, lambda effect: bool(effect.power) and ends(effect))
    vanished = {bearer.name for bearer, effect in ended if effect is bearer.summoning}
    step.set(fighters=tuple(f for f in step.table.fighters if f.name not in vanished))
    return list(dict.fromkeys(effect.power for _, effect in ended))


def bleed(step: StepState, name: str) -> None:
    check = trait_roll(step.table[name], "Vigor", "incapacitation", "clings to life", "B7")
    result = step.chance.roll(step, check)
    if not result.success:
        fall(step, name, statuses.DEAD, f"{name} bleeds to death.", "B7")
    elif result.raised:
        fall(step, name, statuses.INCAPACITATED, f"{name} stops bleeding.", "B7")


def _wound(step: StepState, name: str, wounds: int) -> None:
    victim = step.table[name]
    if not wounds:
        text = f"{name} is Shaken. {statuses.IN_SHORT['shaken']}"
        step.tell("status", text, name, "B5", status="shaken")
        return
    total = victim.wounds + wounds
    step.change(name, wounds=min(total, victim.most_wounds + 1))
    text = f"{name} is Shaken and takes {count(wounds, 'Wound')}."
    arithmetic = f"{victim.wounds} + {wounds} = {count(total, 'Wound')}"
    if total > victim.most_wounds + 1:
        arithmetic += f", of which {victim.most_wounds + 1} count"
    step.tell("wounds", text, name, "B5", arithmetic=arithmetic, wounds=wounds)
    if total > victim.most_wounds and not _petrify(step, name):
        _incapacitate(step, name)


def _petrify(step: StepState, name: str) -> bool:
    if cursed := step.table[name].is_("petrifying"):
        fall(step, name, statuses.STONE, f"{name} turns to stone.", "S23")
    return cursed


def _incapacitate(step: StepState, name: str) -> None:
    victim = step.table[name]
    if victim.master:
        fall(step, name, statuses.INCAPACITATED, f"{name} is struck down.", "B7")
    elif step.table.terms.safe_yard and not _has_accident(step, name):
        text = f"{name} is knocked unconscious, and the yard keeps them from worse."
        fall(step, name, statuses.UNCONSCIOUS, text, "S14")
    elif victim.sheet.extra:
        fall(step, name, statuses.INCAPACITATED, f"{name} is Incapacitated.", "B7")
    else:
        check = trait_roll(victim, "Vigor", "incapacitation", "goes down and rolls Vigor", "B7")
        result = step.chance.roll(step, check)
        if result.critical:
            how, fate = statuses.DEAD, "dies"
        elif not result.success:
            how, fate = statuses.BLEEDING_OUT, "is Bleeding Out, with a permanent injury"
        else:
            lasting = "for a day at most" if result.raised else "until healed"
            how, fate = statuses.INCAPACITATED, f"is Incapacitated, and injured {lasting}"
        fall(step, name, how, f"{name} {fate}.", "B7")


def _has_accident(step: StepState, name: str) -> bool:
    if not (chance := step.table.terms.accident_chance):
        return False
    face = step.chance.plain(step, name, "accident", 100)
    text = f"The yard's protection {'fails' if face <= chance else 'holds'}."
    step.tell(
        "accident", text, name, "S14", arithmetic=f"d100 rolls {face}; {chance} or less fails"
    )
    return face <= chance

"""The free rolls at the start and the end of a fighter's turn."""

from dataclasses import replace as altered

from msgspec.structs import replace

from rules.spell_duel.blows import power_blow
from rules.spell_duel.dealing import punish_critical
from rules.spell_duel.fighters import Effect, Fighter
from rules.spell_duel.harm import afflict, strike, tire
from rules.spell_duel.powers import Clause
from rules.spell_duel.statuses import STATUSES
from rules.spell_duel.step_state import Result, StepState
from rules.spell_duel.trait_rolls import TraitRoll, resisting_kinds, trait_roll

# Each status that costs a turn, with the trait, words, rule and kind of the roll that ends it.
_HELD_BY = {
    "stunned": ("Vigor", "tries to come round", "B4", "recover"),
    "controlled": ("Spirit", "fights for their own will", "S22", "resist_power"),
    "shaken": ("Spirit", "tries to recover from Shaken", "B4", "recover"),
}


def recovery_rolls(fighter: Fighter) -> list[tuple[str, TraitRoll]]:
    return [
        (status, trait_roll(fighter, trait, "recover", phrase, rule, kinds=(kind,)))
        for status, (trait, phrase, rule, kind) in _HELD_BY.items()
        if fighter.is_(status)
    ]


def recover(step: StepState, name: str) -> None:
    for status, check in recovery_rolls(step.table[name]):
        result, fighter = step.chance.roll(step, check), step.table[name]
        if result.success:
            step.clear(name, status)
            step.tell("recovered", f"{name} is no longer {status.title()}.", name, check.rule)
            if status == "stunned":
                _stay_vulnerable(step, name, briefly=result.raised)
        elif status == "shaken" and fighter.instructions.unshake and fighter.has_spare_benny:
            step.spend_benny(name)
            step.clear(name, status)
            step.tell("recovered", f"{name} spends a Benny and is no longer Shaken.", name, "S16")


def holding_status(step: StepState, name: str) -> str:
    """What keeps a fighter from acting, if anything does."""
    return next(filter(step.table[name].is_, _HELD_BY), "")


def wind_down(step: StepState, name: str) -> None:
    """End a fighter's turn: each effect on them deals its damage, and may then wear off."""
    for effect in step.table[name].effects:
        for stage in (_deal_damage, _wear_off):
            if step.table.can_act(name):
                stage(step, name, effect)


def _deal_damage(step: StepState, name: str, effect: Effect) -> None:
    table = step.table
    if effect.kind not in ("field", "burn") or table.is_early:
        return
    if effect.kind == "burn":
        attacker, victim = table[effect.caster], table[name]
    elif foes := table.foes(name):
        attacker = table[name]
        victim = next((foe for foe in foes if foe.name == attacker.facing), foes[0])
    else:
        return
    clause = Clause("damage", effect.amount, sides=int(effect.detail))
    strike(step, power_blow(attacker, victim, effect.power, clause, raised=False, extra=False))


def _wear_off(step: StepState, name: str, effect: Effect) -> None:
    if effect.shrugged_by:
        still_holds = not _shrug(step, name, effect)
        if still_holds and effect.kind == "petrifying" and step.table.version > 1:
            _stiffen(step, name, effect)
    elif effect.kind == "petrifying":
        _stiffen(step, name, effect)
    elif effect.turns == 1:
        _weaken(step, name, effect, None)
        if not step.table[name].having(effect.kind):
            step.tell("recovered", f"{name} is no longer {effect.kind.title()}.", name, "B4")
    elif effect.turns:
        _weaken(step, name, effect, replace(effect, turns=effect.turns - 1))


def _stay_vulnerable(step: StepState, name: str, *, briefly: bool) -> None:
    if briefly and step.table.ordinary:
        step.add(name, Effect("vulnerable", turns=1))
    else:
        afflict(step, name, "vulnerable", "B4")


def _shrug(step: StepState, name: str, effect: Effect) -> bool:
    """Roll against an effect that can be shrugged off, and return whether that worked."""
    phrase = f"tries to shrug off {effect.power}"
    result = _resist(step, name, effect.shrugged_by, phrase, "B8", effect)
    if not result.success:
        return False
    left = 0 if result.raised else max(abs(effect.amount) - effect.step, 0)
    weaker = replace(effect, amount=left if effect.amount > 0 else -left)
    _weaken(step, name, effect, weaker if left else None)
    what = f"{effect.power} ({effect.kind.title()})" if effect.kind in STATUSES else effect.power
    step.tell("recovered", f"{what} on {name} {'weakens' if left else 'ends'}.", name, "B8")
    return True


def _stiffen(step: StepState, name: str, curse: Effect) -> None:
    if not _resist(step, name, "Spirit", "fights the creeping stone", "S23", curse).success:
        tire(step, name, 1, "S23")


def _resist(
    step: StepState, name: str, trait: str, phrase: str, rule: str, effect: Effect
) -> Result:
    kinds = resisting_kinds(step.table.power(effect.power)) if effect.power else ()
    check = trait_roll(step.table[name], trait, "resist", phrase, rule, kinds=kinds)
    # Shaking off a power is as much recovering as resisting, so its faces go by either name.
    if step.dice.has_faces(name, "recover") and not step.dice.has_faces(name, "resist"):
        check = altered(check, purpose="recover")
    result = step.chance.roll(step, check)
    if result.critical:
        punish_critical(step, name, effect.caster)
    return result


def _weaken(step: StepState, name: str, effect: Effect, to: Effect | None) -> None:
    effects = (to if each == effect else each for each in step.table[name].effects)
    step.change(name, effects=tuple(filter(None, effects)))

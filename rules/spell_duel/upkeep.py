"""The free rolls at the start and the end of a fighter's turn."""

from dataclasses import replace as altered

from msgspec.structs import replace

from rules.spell_duel.blows import power_blow
from rules.spell_duel.dealing import punish_critical
from rules.spell_duel.fighters import Effect, Fighter
from rules.spell_duel.harm import afflict, strike, tire
from rules.spell_duel.powers import Clause
from rules.spell_duel.step_state import Result, StepState
from rules.spell_duel.trait_rolls import TraitRoll, trait_roll

_HELD_BY = {
    "stunned": ("Vigor", "tries to come round", "B4"),
    "controlled": ("Spirit", "fights for their own will", "S22"),
    "shaken": ("Spirit", "tries to recover from Shaken", "B4"),
}


def recovery_rolls(fighter: Fighter) -> list[tuple[str, TraitRoll]]:
    return [
        (status, trait_roll(fighter, trait, "recover", phrase, rule))
        for status, (trait, phrase, rule) in _HELD_BY.items()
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
    for effect in step.table[name].effects:
        if not step.table.can_act(name):
            return
        if effect.kind == "field":
            _burn(step, name, effect)
        if effect.shrugged_by:
            _shrug(step, name, effect)
        elif effect.kind == "petrifying":
            _stiffen(step, name, effect)
        elif effect.turns == 1:
            _weaken(step, name, effect, None)
            step.tell("recovered", f"{name} is no longer {effect.kind.title()}.", name, "B4")
        elif effect.turns:
            _weaken(step, name, effect, replace(effect, turns=effect.turns - 1))


def _stay_vulnerable(step: StepState, name: str, *, briefly: bool) -> None:
    if briefly and step.table.ordinary:
        step.add(name, Effect("vulnerable", turns=1))
    else:
        afflict(step, name, "vulnerable", "B4")


def _burn(step: StepState, name: str, field: Effect) -> None:
    table = step.table
    if table.is_early or not (foes := table.foes(name)):
        return
    nearest = next((foe for foe in foes if foe.name == table[name].facing), foes[0])
    clause = Clause("damage", field.amount, sides=int(field.detail))
    strike(step, power_blow(table[name], nearest, field.power, clause, raised=False, extra=False))


def _shrug(step: StepState, name: str, effect: Effect) -> None:
    phrase = f"tries to shrug off {effect.power}"
    result = _resist(step, name, effect.shrugged_by, phrase, "B8", effect)
    if not result.success:
        return
    left = 0 if result.raised else max(abs(effect.amount) - effect.step, 0)
    weaker = replace(effect, amount=left if effect.amount > 0 else -left)
    _weaken(step, name, effect, weaker if left else None)
    step.tell("recovered", f"{effect.power} on {name} {'weakens' if left else 'ends'}.", name, "B8")


def _stiffen(step: StepState, name: str, curse: Effect) -> None:
    if not _resist(step, name, "Spirit", "fights the creeping stone", "S23", curse).success:
        tire(step, name, 1, "S23")


def _resist(
    step: StepState, name: str, trait: str, phrase: str, rule: str, effect: Effect
) -> Result:
    check = trait_roll(step.table[name], trait, "resist", phrase, rule)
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

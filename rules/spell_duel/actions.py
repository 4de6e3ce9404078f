"""Resolves one action of a turn: its roll, its cost and its result."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.events import Part
from rules.core.wording import count, listing
from rules.spell_duel.blows import weapon_blow
from rules.spell_duel.clauses import Spell, watch
from rules.spell_duel.dealing import punish_critical, reward_raise
from rules.spell_duel.harm import afflict, end_powers, strike, tire
from rules.spell_duel.orders import Action
from rules.spell_duel.rolls import Throw, throw_trait
from rules.spell_duel.step_state import Contest, StepState
from rules.spell_duel.trait_rolls import (
    TARGET,
    TraitRoll,
    action_roll,
    counter_roll,
    recipient,
    resist_roll,
)


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action being resolved, with the turn's number of actions and its watchers' counters."""

    step: StepState
    actor: str
    action: Action
    actions: int
    counters: Mapping[str, str]

    def roll(self, counter: int = TARGET) -> TraitRoll:
        return action_roll(self.step.table, self.actor, self.action, self.actions, counter)

    def spend_raise(self, raised: bool) -> bool:
        """S4: whether a raise is left to give its usual benefit."""
        step = self.step
        is_for_cards = step.table.is_early and not step.waivers.set_aside(self.actor, "S4")
        if raised and is_for_cards and not step.table[self.actor].master:
            reward_raise(step, self.actor, self.action.on_raise, self.action.target)
        return raised and not is_for_cards


def perform(attempt: Attempt) -> None:
    step, target = attempt.step, attempt.action.target
    if target and not step.table.is_present(target):
        text = f"{target} is already out of the fight, so {attempt.actor} lets that action go."
        step.tell("lapsed", text, attempt.actor, "S18")
    elif attempt.action.is_physical and step.table[attempt.actor].is_("bound"):
        text = f"{attempt.actor} is Bound, and cannot do anything physical but escape."
        step.tell("lapsed", text, attempt.actor, "B4")
    else:
        if target and step.table[target].side != step.table[attempt.actor].side:
            step.change(attempt.actor, facing=target)
        _PERFORMERS[attempt.action.do](attempt)


def _cast(attempt: Attempt) -> None:
    step, caster, action = attempt.step, attempt.actor, attempt.action
    power = step.table.power(action.power)
    cost = power.price(action.extra)
    target = recipient(step.table, caster, action)
    casting = attempt.roll(max([TARGET, *(_counter(attempt, w, cost) for w in attempt.counters)]))
    if power.resistance == "opposed":
        result = step.chance.contest(step, casting, resist_roll(step.table, action, target.name))
    else:
        roll = step.chance.roll(step, casting)
        result = Contest(roll.success, roll.success, roll.raised, roll.critical)
    _pay(step, caster, cost, result)
    _punish_criticals(attempt, result, next(iter(attempt.counters), ""))
    if result.critical:
        _backlash(step, caster)
    if not result.won:
        return
    raised = attempt.spend_raise(result.raised)
    caught = [f.name for f in step.table.present if f.side == target.side and power.aim == "area"]
    for victim in dict.fromkeys((target.name, *caught)):
        if step.table.is_present(victim) and not _resists(attempt, victim, raised):
            Spell(step, caster, victim, power, action, raised).take_hold()


def _pay(step: StepState, caster: str, cost: int, result: Contest) -> None:
    paid, why = (cost, "") if result.reached else (1, " for trying")
    if result.raised and (edges := step.table[caster].edges_that("channel")):
        paid = max(cost - sum(amount for _, amount in edges), 0)
        why = f", {cost - paid} less for {listing(name for name, _ in edges)}"
    text = f"{caster} pays {count(paid, 'Power Point')}{why}."
    step.tell("power_points", text, caster, "B8", arithmetic=step.pay(caster, paid), paid=paid)


def _counter(attempt: Attempt, watcher: str, cost: int) -> int:
    """S8: the target number that one watcher sets."""
    step, table = attempt.step, attempt.step.table
    if not table.can_act(watcher):
        return TARGET

    def sets(throw: Throw) -> str:
        return f", so {attempt.actor} needs {max(throw.total, TARGET)}"

    own, theirs = table.power(attempt.counters[watcher]), table.power(attempt.action.power)
    throw = throw_trait(step, counter_roll(table, watcher, own, theirs), sets)
    text = f"{watcher} pays {count(cost, 'Power Point')} to counter."
    step.tell("power_points", text, watcher, "S8", arithmetic=step.pay(watcher, cost), paid=cost)
    if throw.critical:
        punish_critical(step, watcher, attempt.actor)
    return TARGET if throw.critical else throw.total


def _resists(attempt: Attempt, victim: str, raised: bool) -> bool:
    step = attempt.step
    if step.table.power(attempt.action.power).resistance != "roll" or step.table[victim].out:
        return False
    result = step.chance.roll(step, resist_roll(step.table, attempt.action, victim, raised=raised))
    if result.critical:
        punish_critical(step, victim, attempt.actor)
    return result.success


def _backlash(step: StepState, caster: str) -> None:
    ended = end_powers(step, lambda effect: effect.caster == caster and effect.last_round > 0)
    lost = f", and loses {listing(ended)}" if ended else ""
    step.tell("backlash", f"{caster} suffers Backlash from the botched spell{lost}.", caster, "B8")
    tire(step, caster, 1, "B8")


def _test(attempt: Attempt) -> None:
    step, foe = attempt.step, attempt.action.target
    result = step.chance.contest(step, attempt.roll(), resist_roll(step.table, attempt.action, foe))
    _punish_criticals(attempt, result)
    if result.won:
        afflict(step, foe, attempt.action.inflict, "B3")
        if attempt.spend_raise(result.raised) and step.table.ordinary:
            afflict(step, foe, "shaken", "B3")


def _disarm(attempt: Attempt) -> None:
    step, foe = attempt.step, attempt.action.target
    result = step.chance.contest(step, attempt.roll(), resist_roll(step.table, attempt.action, foe))
    _punish_criticals(attempt, result)
    if result.won:
        afflict(step, foe, "disarmed", "S29")
        attempt.spend_raise(result.raised)


def _pick_up(attempt: Attempt) -> None:
    step, name = attempt.step, attempt.actor
    step.drop(name, lambda effect: effect.kind == "disarmed" and not effect.power)
    if not step.table[name].is_("disarmed"):
        step.tell("recovered", f"{name} is no longer Disarmed.", name, "S29")


def _punish_criticals(attempt: Attempt, result: Contest, watcher: str = "") -> None:
    if result.critical:
        punish_critical(attempt.step, attempt.actor, watcher or attempt.action.target)
    if result.defender_critical:
        punish_critical(attempt.step, attempt.action.target, attempt.actor)


def _watch(attempt: Attempt) -> None:
    step, foe = attempt.step, attempt.action.target
    if step.chance.roll(step, attempt.roll()).success:
        watch(step, attempt.actor, foe)


def _attack(attempt: Attempt) -> None:
    step = attempt.step
    if (result := step.chance.roll(step, attempt.roll())).success:
        attacker, victim = step.table[attempt.actor], step.table[attempt.action.target]
        strike(step, weapon_blow(attacker, victim, attempt.action, raised=result.raised))


def _escape(attempt: Attempt) -> None:
    step, name = attempt.step, attempt.actor
    captive = step.table[name]
    if not (captive.is_("entangled") or captive.is_("bound")):
        step.tell("lapsed", f"{name} is already free.", name, "S18")
    elif (result := step.chance.roll(step, attempt.roll())).success:
        if captive.is_("bound") and not result.raised:
            step.clear(name, "bound")
            if not captive.is_("entangled"):
                source = captive.having("bound")[0] if step.table.version > 1 else None
                afflict(step, name, "entangled", "B4", source)
            step.tell("escaped", f"{name} is no longer Bound, only Entangled.", name, "B4")
        else:
            step.clear(name, "bound", "entangled")
            step.tell("escaped", f"{name} is free.", name, "B4")


def _outside_help(attempt: Attempt) -> None:
    text = f"{attempt.actor} takes help from outside the duel. The storyteller says what it brings."
    attempt.step.tell("question", text, attempt.actor, "S12", part=Part.QUESTION)


_PERFORMERS = {
    "cast": _cast,
    "test": _test,
    "disarm": _disarm,
    "pick_up": _pick_up,
    "watch": _watch,
    "attack": _attack,
    "escape": _escape,
    "outside_help": _outside_help,
}

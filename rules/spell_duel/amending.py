"""Carries out a storyteller's change."""

from collections.abc import Callable

from rules.core.codec import Value, load
from rules.core.dice import Dice
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend
from rules.core.system import Advance
from rules.core.wording import signed
from rules.spell_duel import statuses
from rules.spell_duel.clauses import Spell
from rules.spell_duel.descriptions import describe_effect
from rules.spell_duel.endings import breach, end_if_decided
from rules.spell_duel.fighters import EXHAUSTING_FATIGUE, Effect
from rules.spell_duel.harm import afflict, end_powers, fall
from rules.spell_duel.orders import Action
from rules.spell_duel.powers import Power
from rules.spell_duel.reading import traits_of
from rules.spell_duel.rolls import Thrown
from rules.spell_duel.spelling import pick, within
from rules.spell_duel.state import State
from rules.spell_duel.step_state import StepState

NUMBERS = {
    "wounds": "Wounds",
    "power_points": "Power Points",
    "fatigue": "Fatigue",
    "bennies": "Bennies",
}
MAX_POINTS = 999
MODIFIED = {"casting": "Casting and countering", "rolls": "Every trait roll", "armor": "Toughness"}


class Details(Value, frozen=True):
    status: str = ""
    power: str = ""
    trait: str = ""
    raised: bool = False
    to: str = "casting"
    amount: int = 0
    fight_on: bool = False


def amend(state: State, ruling: Adjust | Amend) -> Advance[State]:
    if not state.table.is_present(seat := ruling.seat):
        problem = f"{seat} is out of the fight." if seat else "Name the duelist that this is for."
        raise Refused(problem, field="seat")
    step = _open(state)
    if isinstance(ruling, Adjust):
        _adjust(step, ruling)
    else:
        change = pick(ruling.change, _CHANGES, "a change in this game", field="change")
        _CHANGES[change](step, ruling, load(ruling.details, Details, what="The ruling"))
    return _close(step)


def retire(state: State, seat: str) -> Advance[State]:
    step = _open(state)
    fall(step, seat, statuses.WITHDRAWN, f"{seat} takes no further part.", "S10")
    return _close(step)


def _open(state: State) -> StepState:
    if state.table.outcome:
        raise Refused("The duel is over. Undo its last step to change it.")
    return StepState(state.table, state.secrets, Thrown(), Dice("", 0))  # no ruling throws a die


def _close(step: StepState) -> Advance[State]:
    """Finish a ruling, and move on if it took out whoever the duel was waiting for."""
    end_if_decided(step)
    before = step.table
    step.set(queue=tuple(filter(before.can_act, before.queue)))
    if before.phase == "reveal" and before.ordinary:
        step.set(phase="resume", round=before.round - 1)
    elif before.phase != "reveal" and step.table.queue[:1] != before.queue[:1]:
        step.hide(held=None)
        step.set(phase="turn" if step.table.queue else "resume")
    elif before.phase == "counter" and not before.watchers(before.queue[0]):
        step.set(phase="resume")
    return step.finish()


def _adjust(step: StepState, ruling: Adjust) -> None:
    if ruling.amount.denominator != 1:
        raise Refused("Every number in this game is whole.", field="amount")
    name, duelist = ruling.seat, step.table[ruling.seat]
    felling = {"wounds": duelist.most_wounds + 1, "fatigue": EXHAUSTING_FATIGUE}.get(ruling.number)
    before = getattr(duelist, ruling.number)
    after = min(max(before + int(ruling.amount), 0), felling or MAX_POINTS)
    step.change(name, **{ruling.number: after})
    arithmetic = f"{before} {signed(after - before)[0]} {abs(after - before)} = {after}"
    limit = ", and can go no further" * (after - before != ruling.amount)
    text = f"{name}'s {NUMBERS[ruling.number]}: {before} becomes {after}{limit}."
    step.tell("adjusted", text, name, "", arithmetic=arithmetic)
    if after == felling and not duelist.out:
        how = statuses.UNCONSCIOUS if step.table.terms.safe_yard else statuses.INCAPACITATED
        fall(step, name, how, f"{name} is {how}.", "B7")


def _add_status(step: StepState, ruling: Amend, details: Details) -> None:
    status = pick(details.status, statuses.STATUSES, "a status", field="status")
    afflict(step, ruling.seat, status, "B4")


def _remove_status(step: StepState, ruling: Amend, details: Details) -> None:
    name = ruling.seat
    own = [status for status in statuses.STATUSES if step.table[name].having(status)]
    status = pick(details.status, own, f"a status that {name} has", field="status")
    step.clear(name, status)
    step.tell("recovered", f"{name} is no longer {status.title()}.", name, "B4")


def _add_power(step: StepState, ruling: Amend, details: Details) -> None:
    table, name = step.table, ruling.seat
    grantable = (power.name for power in table.powers if needs_no_dice(power))
    power = table.power(pick(details.power, grantable, "a power to put in effect", field="power"))
    traits = traits_of(table[name])
    trait = pick(details.trait or traits[0], traits, "a trait", field="trait")
    caster = next((r.name for r in table.rivals(name) if power.is_hostile), name)
    action = Action("cast", power.name, target=name, trait=trait, against="ranged")
    Spell(step, caster, name, power, action, details.raised).take_hold()


def _end_power(step: StepState, ruling: Amend, details: Details) -> None:
    name = ruling.seat
    borne = [effect for bearer, effect in step.table.in_effect() if bearer.seat == name]
    names = dict.fromkeys(effect.power for effect in borne)
    power = pick(details.power, names, f"a power at work on {name}", field="power")
    step.tell("dispel", f"{power} on {name} ends.", name, "B8")
    end_powers(step, lambda effect: effect.power == power and any(effect is e for e in borne))


def _modifier(step: StepState, ruling: Amend, details: Details) -> None:
    name, kind = ruling.seat, pick(details.to, MODIFIED, "something to modify", field="to")
    if within(details.amount, -10, 10, "A modifier", field="amount"):
        effect = Effect(kind, details.amount, " ".join(ruling.reason.split())[:60].rstrip(". "))
        step.drop(name, lambda old: (old.kind, old.detail) == (kind, effect.detail))
        step.add(name, effect)
        step.tell("modifier", f"{name} takes {describe_effect(effect)}.", name, "S15")
    else:
        step.drop(name, lambda effect: effect.kind == kind and not effect.power)
        step.tell("modifier", f"The storyteller's modifier on {name} is lifted.", name, "S15")


def _breach(step: StepState, ruling: Amend, details: Details) -> None:
    breach(step, ruling.seat, "So the storyteller rules.", fights_on=details.fight_on)


def needs_no_dice(power: Power) -> bool:
    return not power.does("damage", "drain", "fear", "dispel", "ask")


_CHANGES: dict[str, Callable[[StepState, Amend, Details], None]] = {
    "add_status": _add_status,
    "remove_status": _remove_status,
    "add_power": _add_power,
    "end_power": _end_power,
    "modifier": _modifier,
    "breach": _breach,
}

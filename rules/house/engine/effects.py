"""Changes to numbers and statuses. All amounts are worked out before any is applied."""

from collections.abc import Sequence

from rules.core.codec import as_key
from rules.core.dice import Dice
from rules.core.formulas import Number, Thrown, figure
from rules.core.formulas.nodes import Constant, Name
from rules.core.wording import count
from rules.house import keys
from rules.house.engine.fight import Fight, Side
from rules.house.game import MAX_TURNS, Effect, Outcome, Status
from rules.house.state import held

Caused = tuple[Side, Outcome | Status, Effect]

# A fixed order, so that a gauge's limits treat both seats alike.
_ORDER = {do: place for place, do in enumerate(["set", "gain", "lose", "clear", "give", "again"])}


def apply_effects(fight: Fight, caused: Sequence[Caused], dice: Dice) -> None:
    worked = [
        (side, cause, effect, _amount(side, cause, effect, dice)) for side, cause, effect in caused
    ]
    worked.sort(key=lambda each: (_ORDER[each[2].do], each[2].side))
    for side, cause, effect, thrown in worked:
        target = fight.foe(side) if effect.side == keys.FOE else side
        if effect.do == "again":
            _hand_turn(fight, target, cause.rule)
        elif effect.do == "clear":
            clear_status(fight, target, effect.what, cause.rule)
        elif effect.do == "give":
            rounds = int(thrown.total) if thrown else None
            give_status(fight, target, effect.what, rounds, cause.rule, thrown)
        elif thrown:
            _change(fight, target, effect, thrown, cause.rule)


def within_limits(fight: Fight, side: Side, name: str, value: Number) -> Number:
    if gauge := fight.game.gauges.get(name):
        value = min(value, side.values.get(keys.most(name), value))
        value = value if gauge.below_zero else max(0, value)
    return held(value)


def give_status(
    fight: Fight, side: Side, name: str, rounds: int | None, rule: str, thrown: Thrown | None = None
) -> None:
    """Give a status for the rest of this turn and then `rounds`, or else until it is cleared."""
    lasting = MAX_TURNS if rounds is None else max(0, rounds) * fight.game.turns_a_round
    side.values[keys.status(name)] = 1
    side.values.setdefault(keys.since(name), fight.turn)
    until = min(fight.turn + lasting, MAX_TURNS)
    side.values[keys.until(name)] = max(until, side[keys.until(name)])
    span = "" if rounds is None else f" for {count(rounds, 'round')}" if lasting else " this turn"
    dice = thrown.dice if thrown else []
    arithmetic = thrown.arithmetic if thrown and dice else ""
    fight.tell("status", f"{side.name} is {name}{span}.", side, rule, arithmetic, dice=dice)


def clear_status(fight: Fight, side: Side, name: str, rule: str) -> None:
    if side.values.pop(keys.status(name), None):
        del side.values[keys.until(name)], side.values[keys.since(name)]
        fight.tell("status_ends", f"{side.name} is no longer {name}.", side, rule)


def _amount(side: Side, cause: Outcome | Status, effect: Effect, dice: Dice) -> Thrown | None:
    return side.throw(effect.amount, dice, as_key(cause.name)) if effect.amount else None


def _hand_turn(fight: Fight, side: Side, rule: str) -> None:
    if fight.game.alternates:
        fight.foe(side).values.pop(keys.ACTS_NEXT, None)
        side.values[keys.ACTS_NEXT] = 1
        fight.tell("acts_next", f"{side.name} takes the next turn.", side, rule)


def _change(fight: Fight, side: Side, effect: Effect, thrown: Thrown, rule: str) -> None:
    name, before, amount = effect.what, side[effect.what], held(thrown.total)
    if effect.do == "set":
        wanted, sum_ = amount, f"{name} {figure(before)} → {figure(amount)}"
    else:
        amount = max(0, amount)  # armour that outweighs a blow does not heal
        wanted, sign = (before + amount, "+") if effect.do == "gain" else (before - amount, "−")
        sum_ = f"{name} {figure(before)} {sign} {figure(amount)} = {figure(wanted)}"
    side.values[name] = after = within_limits(fight, side, name, wanted)
    if after == before and isinstance(effect.amount, Constant) and effect.do == "set":
        return
    if after != wanted:
        sum_ += f", held at {figure(after)}"
    if isinstance(effect.amount, Name):
        sum_ = f"{thrown.working}; {sum_}"
    elif not isinstance(effect.amount, Constant):
        sum_ = f"{thrown.arithmetic}; {sum_}"
    if effect.do == "set":
        text = f"{side.name}'s {name} becomes {figure(after)}."
    else:
        text = f"{side.name} {effect.do}s {figure(amount)} {name}, and has {figure(after)}."
    fight.tell("change", text, side, rule, sum_, number=name, now=figure(after), dice=thrown.dice)

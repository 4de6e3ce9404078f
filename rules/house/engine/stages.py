"""What follows a stage's picks: its tables, its rolls and its outcomes."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.core.events import OUTCOME
from rules.core.formulas import Formula, figure
from rules.core.formulas.nodes import Junction, Operation
from rules.core.rulings import Waivers
from rules.house import keys
from rules.house.engine.effects import Caused, apply_effects
from rules.house.engine.fight import Fight, Side
from rules.house.engine.picks import look_up
from rules.house.game import MAX_RETHROWS, ROUNDS_RULE, Outcome, Roll
from rules.house.state import held


def resolve_stage(fight: Fight, dice: Dice, waivers: Waivers) -> None:
    stage = fight.stage
    for table in stage.tables:
        look_up(fight, table)
    for rethrows in range(MAX_RETHROWS + 1):
        for roll in stage.rolls:
            for side in fight.those(roll.who):
                if is_due(side, roll):
                    _throw(fight, side, roll, dice)
        if rethrows == MAX_RETHROWS or not (cause := calls_for_rethrow(fight)):
            break
        fight.tell("again", "The dice are thrown again.", None, cause.rule)
        forget_rolls(fight)
    caused: list[Caused] = []
    reached = outcomes_reached(fight, fight.those("attacker"), waivers)
    if stage.outcomes and not reached and not fight.stage_number:
        fight.tell("nothing", "Nothing comes of it.", None, ROUNDS_RULE)
    for side, outcome in reached:
        text = side.narrate(outcome.line) or f"{side.name}: {outcome.name}."
        why = "; ".join(_reasons(side, outcome.when, dice))
        fight.tell(OUTCOME, text, side, outcome.rule, why, outcome=outcome.name)
        caused += [(side, outcome, effect) for effect in outcome.effects]
    apply_effects(fight, caused, dice)


def is_due(side: Side, roll: Roll) -> bool:
    return roll.name not in side.values and side.holds(roll.only_if)


def calls_for_rethrow(fight: Fight) -> Roll | None:
    for roll in fight.stage.rolls:
        if roll.again_if:
            for side in fight.those(roll.who):
                if roll.name in side.values and side.holds(roll.again_if):
                    return roll
    return None


def forget_rolls(fight: Fight) -> None:
    for roll in fight.stage.rolls:
        for side in fight.sides:
            side.values.pop(roll.name, None)
            side.values.pop(keys.natural(roll.name), None)


def outcomes_reached(
    fight: Fight, sides: Sequence[Side], waivers: Waivers
) -> list[tuple[Side, Outcome]]:
    """Each outcome is tried for both before the next, so that neither seat is favoured."""
    reached, trying = [], list(sides)
    for outcome in fight.stage.outcomes:
        for side in [side for side in trying if side.holds(outcome.when)]:
            if waivers.granted and waivers.set_aside(side.name, outcome.rule):
                continue
            side.values[outcome.key] = 1
            reached.append((side, outcome))
            if not outcome.goes_on:
                trying.remove(side)
        if not trying:
            break
    return reached


def _throw(fight: Fight, side: Side, roll: Roll, dice: Dice) -> None:
    thrown = side.throw(roll.dice, dice, roll.purpose)
    side.values[roll.name] = total = held(thrown.total)
    side.values[keys.natural(roll.name)] = thrown.natural
    if thrown.dice:
        text = f"{side.name} rolls {figure(total)} for {roll.name}."
    else:
        text = f"{side.name}'s {roll.name} is {figure(total)}."
    fight.tell("roll", text, side, roll.rule, thrown.arithmetic, roll=roll.name, dice=thrown.dice)


def _reasons(side: Side, condition: Formula | None, dice: Dice) -> list[str]:
    """The comparisons that made a condition hold, with their numbers."""
    if isinstance(condition, Junction):
        return [each for part in condition.conditions for each in _reasons(side, part, dice)]
    if isinstance(condition, Operation) and side.holds(condition):
        left, right = (side.throw(part, dice, "").working for part in condition.parts)
        return [f"{left} {condition.sign} {right}"]
    return []

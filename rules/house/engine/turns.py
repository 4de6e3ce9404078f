"""The loop of a house duel: its start, and each step as far as the next question."""

from collections.abc import Mapping

from rules.core.dice import Dice
from rules.core.formulas import figure
from rules.core.rulings import Waivers
from rules.core.setup import Setup
from rules.core.system import Advance
from rules.house import keys, sheets
from rules.house.engine.effects import apply_effects, clear_status, within_limits
from rules.house.engine.endings import end, try_endings
from rules.house.engine.fight import Fight
from rules.house.engine.picks import Order, asked, reveal
from rules.house.engine.stages import resolve_stage
from rules.house.game import MAX_RETHROWS, MAX_TURNS, ROUNDS_RULE, Game
from rules.house.state import Fighter, State, held

INITIATIVE = "initiative"


def start(game: Game, setup: Setup, dice: Dice) -> Advance[State]:
    terms = sheets.term_values(game, setup.options) | {keys.ROUND: 1}
    first, second = (Fighter.of(e.name, sheets.values_of(game, e) | terms) for e in setup.seats)
    fight = Fight(State(game.source, (first, second)))
    _fill_gauges(fight, dice)
    if game.alternates:
        _roll_initiative(fight, dice)
    return fight.frozen(asked(fight), steps=0)


def advance(
    state: State, orders: Mapping[str, Order], dice: Dice, waivers: Waivers
) -> Advance[State]:
    fight = Fight(state)
    reveal(fight, {side: orders[side.name] for side in fight.those("both") if side.name in orders})
    resolve_stage(fight, dice, waivers)
    while fight.stage_number + 1 < len(fight.game.stages):
        fight.stage_number += 1
        if seats := asked(fight):
            return fight.frozen(seats, steps=1)
        resolve_stage(fight, dice, waivers)
    _end_turn(fight, dice)
    return fight.frozen(asked(fight), steps=1)


def _fill_gauges(fight: Fight, dice: Dice) -> None:
    """Every start is worked out from the sheets before a gauge takes over a stat's name."""
    worked = [
        (side, gauge, side.throw(gauge.start, dice, gauge.name), side.worth(gauge.most))
        for gauge in fight.game.gauges.values()
        for side in fight.sides
    ]
    for side, gauge, thrown, most in worked:
        if gauge.most or thrown.total > 0:
            side.values[keys.most(gauge.name)] = held(most if gauge.most else thrown.total)
        side.values[gauge.name] = within_limits(fight, side, gauge.name, thrown.total)
        if thrown.dice:
            text = f"{side.name} starts with {figure(side[gauge.name])} {gauge.name}."
            fight.tell("roll", text, side, gauge.rule, thrown.arithmetic, dice=thrown.dice)


def _roll_initiative(fight: Fight, dice: Dice) -> None:
    formula = fight.game.initiative
    for _ in range(MAX_RETHROWS if formula else 0):
        assert formula
        first, second = throws = [side.throw(formula, dice, INITIATIVE) for side in fight.sides]
        for side, thrown in zip(fight.sides, throws, strict=True):
            text = f"{side.name}'s initiative is {figure(thrown.total)}."
            fight.tell("roll", text, side, ROUNDS_RULE, thrown.arithmetic, dice=thrown.dice)
        if first.total != second.total:
            fight.attacker = int(second.total > first.total)
            side = fight.sides[fight.attacker]
            fight.tell("initiative", f"{side.name} goes first.", side, ROUNDS_RULE)
            return
        if not first.dice:
            break
    fight.attacker = dice.choose("", "coin", (0, 1))
    side = fight.sides[fight.attacker]
    fight.tell("initiative", f"A coin is tossed, and {side.name} goes first.", side, ROUNDS_RULE)


def _end_turn(fight: Fight, dice: Dice) -> None:
    game = fight.game
    if game.statuses:
        _suffer_statuses(fight, dice)
    try_endings(fight, game.endings)
    if not fight.outcome and fight.turn >= MAX_TURNS:
        end(fight, None, f"No duel lasts more than {MAX_TURNS} turns.", ROUNDS_RULE)
    chosen = [index for index, side in enumerate(fight.sides) if side[keys.ACTS_NEXT]]
    _remember_turn(fight)
    fight.turn, fight.stage_number = fight.turn + 1, 0
    for side in fight.sides:
        side.values[keys.ROUND] = fight.round
    if game.alternates:
        fight.attacker = chosen[0] if chosen else 1 - fight.attacker
        is_due = game.definition.initiative_each_round and fight.turn % 2 == 1
        if is_due and not chosen and not fight.outcome:
            _roll_initiative(fight, dice)


def _suffer_statuses(fight: Fight, dice: Dice) -> None:
    statuses = fight.game.statuses.values()
    caused = [
        (side, status, effect)
        for side in fight.those("attacker")
        for status in statuses
        if 0 < side[keys.since(status.name)] < fight.turn
        for effect in status.effects
    ]
    apply_effects(fight, caused, dice)
    for side in fight.sides:
        for status in statuses:
            if 0 < side[keys.until(status.name)] <= fight.turn:
                clear_status(fight, side, status.name, status.rule)


def _remember_turn(fight: Fight) -> None:
    """What was picked and what came of it become "last", and the rest of the turn is forgotten."""
    game = fight.game
    for side in fight.sides:
        values = side.values
        has_acted = side in fight.those("attacker")
        for key, pick in game.remembered:
            if key in values:
                values[keys.last(key)] = 1
            elif pick in values if pick else has_acted:
                values.pop(keys.last(key), None)
        for key in game.passing.intersection(values):
            del values[key]

"""A house duel as it is shown, and as `arbitrate` prints it."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.boards import Board, Fact, Gauge, Panel
from rules.core.codec import Json, as_key
from rules.core.formulas import Number, figure
from rules.core.quantities import exact
from rules.core.wording import count, listing
from rules.house import keys
from rules.house.engine.fight import Fight, Side
from rules.house.engine.picks import uses_left
from rules.house.game import MAX_TURNS, SHEET_RULE
from rules.house.state import State


def title(state: State) -> str:
    fight = Fight(state)
    words = [f"Round {fight.round}"]
    if fight.game.alternates:
        words.append(f"{fight.sides[fight.attacker].name}'s turn")
    if state.stage:
        words.append(listing(pick.name for pick in fight.stage.picks))
    return ", ".join(words)


def board(state: State) -> Board:
    fight = Fight(state)
    so_far = (line for side in fight.those("both") for line in _this_turn(fight, side))
    return Board(tuple(_panel(fight, side) for side in fight.sides), tuple(so_far))


def tally(state: State) -> dict[str, Json]:
    fight = Fight(state)
    names = [*fight.game.gauges, *(stat.name for stat in fight.game.definition.stats)]
    return {
        side.name: {as_key(name): _plain(side[name]) for name in names}
        | ({"statuses": held} if (held := statuses_of(fight, side)) else {})
        for side in fight.sides
    }


def statuses_of(fight: Fight, side: Side) -> list[str]:
    return [name for name in fight.game.statuses if side[keys.status(name)]]


def full_mark(fight: Fight, side: Side, gauge: str) -> Number:
    """Where a gauge's bar ends: its target or its most. A counter with neither has 0."""
    targets = (e for e in fight.game.endings if e.kind == "target" and e.gauge == gauge)
    return next((side.worth(ending.amount) for ending in targets), side[keys.most(gauge)])


def _plain(number: Number) -> int | str:
    return number if isinstance(number, int) else exact(number)


def _panel(fight: Fight, side: Side) -> Panel:
    game = fight.game
    names = list(dict.fromkeys([*(e.gauge for e in game.endings if e.gauge), *game.gauges]))
    bars = [name for name in names if name == names[0] or full_mark(fight, side, name) > 0]
    gauges = []
    for name in bars:
        mark = full_mark(fight, side, name) or fight.foe(side)[name]
        gauges.append(Gauge(name, Fraction(side[name]), Fraction(max(mark, side[name], 1))))
    facts = [Fact(n, figure(side[n]), game.gauges[n].rule) for n in names if n not in bars]
    for stat in (stat for stat in game.definition.stats if stat.name not in game.gauges):
        levels = (each for each in stat.levels if side[keys.level(stat.name, each.name)])
        now = side[stat.name]
        named = (f"{each.name}{f' ({figure(now)})' * (now != each.value)}" for each in levels)
        facts.append(Fact(stat.name, next(named, figure(now)), SHEET_RULE))
    limited = (move for pick in game.picks for move in pick.moves if move.uses)
    facts += [Fact(m.name, f"{count(uses_left(side, m), 'use')} left", m.rule) for m in limited]
    statuses = tuple(name + _lasting(fight, side, name) for name in statuses_of(fight, side))
    has_lost = fight.outcome and fight.outcome.winners and side.name not in fight.outcome.winners
    out = ("Beaten" if fight.ending else "Withdrew") if has_lost else ""
    return Panel(side.name, tuple(gauges), tuple(facts), statuses, out=out)


def _lasting(fight: Fight, side: Side, status: str) -> str:
    until = int(side[keys.until(status)])
    left = count(until - fight.turn + 1, "turn" if fight.game.alternates else "round")
    return "" if until >= MAX_TURNS else f" ({left})"


def _this_turn(fight: Fight, side: Side) -> Iterator[str]:
    """What earlier stages of the turn have settled."""
    facts = []
    for stage in fight.game.stages[: fight.stage_number]:
        for pick in stage.picks:
            if moves := [move.name for move in pick.moves if side[move.key]]:
                facts.append(f"{pick.name}: {listing(moves)}")
        rolls = dict.fromkeys(roll.name for roll in stage.rolls if roll.name in side.values)
        facts += [f"{name} {figure(side[name])}" for name in rolls]
        facts += [outcome.name for outcome in stage.outcomes if side[outcome.key]]
    if facts:
        yield f"{side.name} so far: {'; '.join(facts)}."

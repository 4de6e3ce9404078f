"""What a storyteller can change in a house duel."""

from typing import Annotated

from msgspec import Meta

from rules.core.codec import Value, as_key, load, tidied
from rules.core.forms import Choice, Field, Form, Kind, Section
from rules.core.formulas import figure
from rules.core.formulas.nodes import MAX_SIDES, Constant
from rules.core.refusals import Refused
from rules.core.rulings import Adjust, Amend
from rules.core.spelling import find
from rules.core.system import Advance, Amendment, Bench
from rules.core.wording import listing
from rules.house import keys
from rules.house.building.compiling import game_of
from rules.house.engine.effects import clear_status, give_status, within_limits
from rules.house.engine.endings import end, try_endings
from rules.house.engine.fight import Fight, Side
from rules.house.engine.picks import asked
from rules.house.engine.turns import INITIATIVE
from rules.house.game import MAX_TURNS, Game, Outcome, Status
from rules.house.state import State


class _Details(Value, frozen=True):
    status: str = ""
    rounds: Annotated[int, Meta(ge=0, le=MAX_TURNS)] | None = None
    move: str = ""


def bench(state: State) -> Bench:
    game = game_of(state.game)
    rolls = _rolls(game)
    return Bench(
        numbers=tuple(Choice(key, name) for key, name in _numbers(game).items()),
        amendments=_amendments(game),
        rules_to_set_aside=tuple(
            Choice(each.rule, f"“{each.name}” cannot come about", rule=each.rule)
            for each in game.outcomes
        ),
        rolls=tuple(Choice(key, name) for key, (name, _) in rolls.items()),
        most_sides={key: sides for key, (_, sides) in rolls.items()},
    )


def amend(state: State, ruling: Adjust | Amend) -> Advance[State]:
    if not ruling.seat:
        raise Refused("Say which duelist this is for.", field="seat")
    fight = Fight(state)
    side = fight.side(ruling.seat)
    if isinstance(ruling, Adjust):
        _adjust(fight, side, ruling)
    else:
        _amend(fight, side, ruling)
    standing = [ending for ending in fight.game.endings if ending.is_standing]
    if fight.ending in (ending.rule for ending in standing):
        fight.outcome, fight.ending = None, ""
    if not fight.outcome and not fight.stage_number:
        try_endings(fight, standing)
    return fight.frozen(asked(fight) or state.asked, steps=0)


def retire(state: State, seat: str) -> Advance[State]:
    fight = Fight(state)
    end(fight, fight.foe(fight.side(seat)), f"{seat} withdraws.", "")
    return fight.frozen((), steps=0)


def _numbers(game: Game) -> dict[str, str]:
    return {as_key(name): name for name in [*game.gauges, *(s.name for s in game.definition.stats)]}


def _rolls(game: Game) -> dict[str, tuple[str, int]]:
    """Each purpose that dice are thrown for in a step, with its name and its largest die."""
    thrown = [(roll.name, roll.dice) for stage in game.stages for roll in stage.rolls]
    causes: list[Outcome | Status] = [*game.outcomes, *game.statuses.values()]
    thrown += [(each.name, e.amount) for each in causes for e in each.effects if e.amount]
    if game.initiative and game.definition.initiative_each_round:
        thrown.append((INITIATIVE.title(), game.initiative))
    rolls: dict[str, tuple[str, int]] = {}
    for name, formula in thrown:
        for pool in formula.pools:
            sides = int(pool.sides.number) if isinstance(pool.sides, Constant) else MAX_SIDES
            rolls[as_key(name)] = name, max(sides, rolls.get(as_key(name), ("", 0))[1])
    return rolls


def _limited_moves(game: Game) -> dict[str, str]:
    moves = ((p, m) for p in game.picks for m in p.moves if m.uses or m.wait)
    return {f"{move.name} ({pick.name})": move.key for pick, move in moves}


def _amendments(game: Game) -> tuple[Amendment, ...]:
    def menu(name: str, label: str, values: list[str]) -> Field:
        return Field(
            name, label, Kind.MENU, choices=tuple(Choice(v, v) for v in values), required=True
        )

    status = menu("status", "Status", list(game.statuses))
    hint = "After this one. Leave it empty for the rest of the duel."
    rounds = Field("rounds", "Rounds", Kind.INTEGER, hint, minimum=0, maximum=MAX_TURNS)
    offers = [
        ("give_status", "Give a status", (status, rounds)),
        ("clear_status", "End a status", (status,)),
        (
            "restore_move",
            "Give back a use of a move",
            (menu("move", "Move", list(_limited_moves(game))),),
        ),
    ]
    return tuple(
        Amendment(change, label, Form((Section(label, fields),)))
        for change, label, fields in offers
        if fields[0].choices
    )


def _adjust(fight: Fight, side: Side, ruling: Adjust) -> None:
    name = _numbers(fight.game)[ruling.number]
    before = side[name]
    if keys.most(name) in side.values:  # the storyteller's word is above a gauge's most
        raised = max(side[keys.most(name)], before + ruling.amount)
        side.values[keys.most(name)] = within_limits(fight, side, "", raised)
    side.values[name] = after = within_limits(fight, side, name, before + ruling.amount)
    text = f"{side.name}'s {name} goes from {figure(before)} to {figure(after)}."
    fight.tell("change", text, side, "", number=name, now=figure(after))


def _amend(fight: Fight, side: Side, ruling: Amend) -> None:
    offered = [each.change for each in _amendments(fight.game)]
    if ruling.change not in offered:
        known = listing(offered, "or") or "none"
        raise Refused(f"This game has no such change. It has: {known}.", field="change")
    details = load(tidied(ruling.details), _Details, what="The change")
    if ruling.change == "restore_move":
        moves = _limited_moves(fight.game)
        name = _one_of(details.move, list(moves), "move")
        side.values.pop(keys.round_used(moves[name]), None)
        side.values[keys.times_used(moves[name])] = side[keys.times_used(moves[name])] - 1
        fight.tell("restored", f"{side.name} gets back a use of {name}.", side, "")
        return
    status = fight.game.statuses[_one_of(details.status, list(fight.game.statuses), "status")]
    if ruling.change == "give_status":
        give_status(fight, side, status.name, details.rounds, status.rule)
    elif side[keys.status(status.name)]:
        clear_status(fight, side, status.name, status.rule)
    else:
        raise Refused(f"{side.name} is not {status.name}.", field="status")


def _one_of(written: str, names: list[str], field: str) -> str:
    if name := find(written, names):
        return name
    raise Refused(f"The {field} must be {listing(names, 'or')}.", field=field)

"""Whether a duel is over. Endings are tried in order when a turn ends."""

from collections.abc import Iterable, Sequence

from rules.core.formulas import figure
from rules.core.system import Outcome
from rules.core.wording import count
from rules.house.engine.fight import Fight, Side
from rules.house.game import Ending


def try_endings(fight: Fight, endings: Iterable[Ending]) -> None:
    for ending in endings:
        if (winners := _winners(fight, ending)) is None:
            continue
        is_tie = len(winners) != 1
        if is_tie and ending.tie == "play_on" and ending.kind != "draw":
            continue
        if is_tie and ending.tie == "higher" and ending.kind != "draw":
            winners = _ahead(fight, ending.gauge)
        winner = winners[0] if len(winners) == 1 else None
        end(fight, winner, _reason(fight, ending, winner, is_tie=is_tie), ending.rule)
        return


def end(fight: Fight, winner: Side | None, reason: str, rule: str) -> None:
    fight.outcome, fight.ending = Outcome((winner.name,) if winner else (), reason), rule
    verdict = f"{winner.name} wins." if winner else "It is a draw."
    fight.tell("end", f"{reason} {verdict}", winner, rule)


def _winners(fight: Fight, ending: Ending) -> Sequence[Side] | None:
    """None if the ending has not come."""
    sides, gauge = fight.sides, ending.gauge
    if ending.kind == "rounds":
        is_whole = fight.turn % fight.game.turns_a_round == 0
        if not is_whole or fight.round < max(side.worth(ending.amount) for side in sides):
            return None
        return [side for side in _ahead(fight, gauge) if _leads(fight, side, ending)]
    if ending.kind == "zero":
        winners = [fight.foe(side) for side in sides if side[gauge] <= 0]
    elif ending.kind == "target":
        there = (side for side in sides if side[gauge] >= side.worth(ending.amount))
        winners = [side for side in there if _leads(fight, side, ending)]
    else:
        met = [side for side in sides if side.holds(ending.when)]
        if met and ending.kind == "draw":
            return []
        winners = met if ending.kind == "win" else [fight.foe(side) for side in met]
    return winners or None


def _ahead(fight: Fight, gauge: str) -> list[Side]:
    return [side for side in fight.sides if side[gauge] > fight.foe(side)[gauge]]


def _leads(fight: Fight, side: Side, ending: Ending) -> bool:
    lead = side[ending.gauge] - fight.foe(side)[ending.gauge]
    return ending.lead is None or lead >= side.worth(ending.lead)


def _reason(fight: Fight, ending: Ending, winner: Side | None, *, is_tie: bool) -> str:
    first = winner or fight.sides[0]
    subject = fight.foe(first) if ending.kind in ("zero", "lose") else first
    gauge = ending.gauge
    score = f"{figure(first[gauge])} to {figure(fight.foe(first)[gauge])}"
    if ending.line and (not is_tie or ending.kind == "draw"):
        return subject.narrate(ending.line)
    if ending.kind == "rounds":
        return f"After {count(fight.round, 'round')}, {gauge} stands at {score}."
    if ending.kind == "draw":
        return "Neither can go on."
    if is_tie:
        both = {"zero": f"run out of {gauge}", "lose": "are beaten"}.get(ending.kind, "get there")
        return f"Both {both} at once" + (f", with {gauge} at {score}." if gauge else ".")
    return {
        "zero": f"{subject.name} has no {gauge} left.",
        "target": f"{subject.name} reaches the target, with {gauge} at {score}.",
        "win": f"{subject.name} decides the duel.",
        "lose": f"{subject.name} is beaten.",
    }[ending.kind]

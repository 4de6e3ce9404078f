"""From a match's duels to its winner."""

from dataclasses import replace

from arbiter.tournaments.pairing.draw import Match, Stage, Status
from arbiter.tournaments.pairing.ledger import Entrant, Ledger
from arbiter.tournaments.pairing.plan import DrawRule, Plan


def decide_match(match: Match, plan: Plan, ledger: Ledger) -> Match:
    """The match with its score and status. Duels after the deciding one do not count."""
    if match.meeting is None:
        return match
    home, away = match.entrants
    wins = {home: 0, away: 0}
    left = match.best_of
    for duels, result in enumerate(ledger.results.get(match.meeting, ()), start=1):
        if result is not None:
            wins[result] += 1
        elif plan.draw_rule is DrawRule.HIGHER_SEED:
            wins[min(home, away, key=ledger.entrants.index)] += 1
        if result is not None or plan.draw_rule is not DrawRule.REPLAY:
            left = max(left - 1, 0)
        match = replace(match, score=(wins[home], wins[away]), duels=duels)
        lead = wins[home] - wins[away]
        if abs(lead) > left:
            return replace(match, status=Status.PLAYED, winner=home if lead > 0 else away)
        if left == 0 and match.stage is Stage.TABLE:
            return replace(match, status=Status.PLAYED)
    if (stayer := _stayer(home, away, ledger)) is not None:
        return replace(match, status=Status.WALKOVER, winner=stayer)
    return replace(match, status=Status.READY)


def _stayer(home: Entrant, away: Entrant, ledger: Ledger) -> Entrant | None:
    """The winner of a match that someone has left.

    Whoever left first forfeits, so that a later departure never undoes a walkover.
    """
    for departure in ledger.departures:
        if departure.entrant in (home, away):
            return away if departure.entrant == home else home
    return None

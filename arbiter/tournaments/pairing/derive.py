"""The pairing package's entry point: a plan and a ledger give the draw."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from arbiter.tournaments.pairing.draw import Draw
from arbiter.tournaments.pairing.elimination import double_elimination, single_elimination
from arbiter.tournaments.pairing.groups import groups_then_knockout
from arbiter.tournaments.pairing.ledger import Ledger
from arbiter.tournaments.pairing.plan import Format, Plan
from arbiter.tournaments.pairing.round_robin import round_robin
from arbiter.tournaments.pairing.swiss import swiss

_FORMATS: Mapping[Format, Callable[[Plan, Ledger], Draw]] = {
    Format.SINGLE_ELIMINATION: single_elimination,
    Format.DOUBLE_ELIMINATION: double_elimination,
    Format.ROUND_ROBIN: round_robin,
    Format.SWISS: swiss,
    Format.GROUPS: groups_then_knockout,
}


def derive(plan: Plan, ledger: Ledger) -> Draw:
    """The matches, tables and ranking that follow from a plan and the results so far.

    Needs two starters or more. The disqualified rank last, whatever they won.
    """
    draw = _FORMATS[plan.format](plan, ledger)
    banned = ledger.disqualified
    return replace(
        draw,
        ranking=tuple(sorted(draw.ranking, key=lambda entrant: entrant in banned)),
        tables=tuple(
            tuple(sorted(table, key=lambda row: row.entrant in banned)) for table in draw.tables
        ),
    )

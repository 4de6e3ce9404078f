"""Asking the judges, and counting what they and the members say."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.core.ballots import Ballot, BallotCall, most_points, points
from rules.core.events import Event
from rules.core.system import Advance, Outcome
from rules.core.wording import count, listing
from rules.freeform.lines import KeptGauge, read_rubric
from rules.freeform.state import State, Table
from rules.freeform.terms import Judging, Ties, Vote
from rules.freeform.wording import judging_in_words


def ballot_call(table: Table) -> BallotCall:
    terms, is_referred = table.terms, bool(table.recused)
    has_vote = terms.judging is Judging.VOTE or terms.vote is not Vote.NONE
    return BallotCall(
        seats=tuple(each.name for each in table.duelists),
        rubric=read_rubric(terms.rubric),
        named=tuple(terms.judges),
        wanted=(1 if is_referred else terms.panel) if terms.has_judges else 0,
        recused=table.recused,
        has_vote=has_vote and not is_referred,
        days=terms.days,
        terms=tuple(judging_in_words(table)),
    )


def count_ballots(
    state: State, ballots: Sequence[Ballot], votes: Mapping[str, int]
) -> Advance[State]:
    table, call = state.table, ballot_call(state.table)
    totals = {seat: sum(points(call, each, seat) for each in ballots) for seat in call.seats}
    voted = {seat: votes.get(seat, 0) for seat in call.seats}
    events = [_vote_event(voted)] if call.has_vote else []
    vote_counts = not ballots or table.terms.vote is Vote.BREAKS_TIES
    if winner := _leader(totals):
        unit = "points" if call.rubric else "ballots"
        table = _scored(table, unit.title(), totals, most_points(call) * len(ballots))
        table = _won(table, winner, f"{winner} wins on {unit}, {_margin(totals)}.")
    elif vote_counts and (winner := _leader(voted)):
        table = _scored(table, "Votes", voted, sum(voted.values()))
        table = _won(table, winner, f"{winner} wins on the members' vote, {_margin(voted)}.")
    elif not (ballots or any(voted.values()) or table.has_tied):
        table = replace(table, decided=Outcome((), "Nobody came to judge, so it is a draw."))
    else:
        return _tied(state, ballots, events)
    assert table.decided
    events.append(Event("verdict", table.decided.reason, rule="F9"))
    return Advance(replace(state, table=table), events)


def _tied(state: State, ballots: Sequence[Ballot], events: Sequence[Event]) -> Advance[State]:
    table = state.table
    rule = Ties.COIN if table.has_tied else table.terms.ties
    if rule is Ties.EXTRA_POST:
        text = "It is a tie, so each writes one more post and is judged again."
        table = replace(table.with_posts_left(1), has_tied=True)
    elif rule is Ties.ANOTHER_JUDGE:
        text = "It is a tie, so another judge is asked."
        table = replace(table, has_tied=True, recused=tuple(each.judge for each in ballots))
    elif rule is Ties.COIN:
        text = f"It is a tie, and the coin falls for {state.coin}."
        table = _won(table, state.coin, text)
    else:
        text = "It is a tie, and so a draw."
        table = replace(table, decided=Outcome((), text))
    return Advance(replace(state, table=table), [*events, Event("verdict", text, rule="F10")])


def _vote_event(voted: Mapping[str, int]) -> Event:
    given = listing(f"{seat} {count(number, 'vote')}" for seat, number in voted.items())
    return Event("vote", f"The members give {given}.", rule="F11", numbers={"votes": dict(voted)})


def _leader(totals: Mapping[str, int]) -> str | None:
    first, *level = [seat for seat, total in totals.items() if total == max(totals.values())]
    return None if level else first


def _margin(totals: Mapping[str, int]) -> str:
    return " to ".join(map(str, sorted(totals.values(), reverse=True)))


def _scored(table: Table, label: str, totals: Mapping[str, int], most: int) -> Table:
    scored = (replace(d, score=KeptGauge(label, totals[d.name], most)) for d in table.duelists)
    return replace(table, duelists=tuple(scored))


def _won(table: Table, winner: str, reason: str) -> Table:
    return replace(table, decided=Outcome((winner,), reason))

"""Judges' ballots: what a game asks of them, what one holds, and how it is told."""

from collections.abc import Iterator, Sequence

from rules.core.codec import Value
from rules.core.events import Event, Part
from rules.core.refusals import Refused
from rules.core.setup import folded
from rules.core.spelling import find
from rules.core.wording import listing

MAX_COMMENT_LENGTH = 10_000
MAX_JUDGES = 9
MAX_JUDGE_NAME_LENGTH = 150


class Criterion(Value, frozen=True):
    """One line of a rubric. A score from 0 to `out_of` is multiplied by `weight`."""

    name: str
    out_of: int = 10
    weight: int = 1

    def __str__(self) -> str:
        weight = f", × {self.weight}" if self.weight > 1 else ""
        return f"{self.name} (out of {self.out_of}{weight})"


class BallotCall(Value, frozen=True):
    """What a duel asks of its judges. The site finds the people, and keeps the time."""

    seats: tuple[str, ...]
    rubric: tuple[Criterion, ...] = ()  # with none, a ballot just names a winner
    named: tuple[str, ...] = ()  # usernames; with none, the storytellers judge
    wanted: int = 1  # how many storytellers' ballots; 0 if the members' vote alone decides
    recused: tuple[str, ...] = ()  # judges who have had their say
    has_vote: bool = False
    days: int = 3
    terms: tuple[str, ...] = ()  # how it will be decided, in sentences


class Ballot(Value, frozen=True):
    """One judge's word: `scores` by seat and criterion, or else a `winner` (none for a tie)."""

    judge: str = ""
    winner: str = ""
    scores: dict[str, dict[str, int]] = {}
    comment: str = ""


def read_ballot(call: BallotCall, ballot: Ballot) -> Ballot:
    """The ballot, checked and with its names as the duel spells them."""
    if len(ballot.comment) > MAX_COMMENT_LENGTH:
        raise Refused(f"A comment has {MAX_COMMENT_LENGTH:,} characters at most.", field="comment")
    comment = ballot.comment.strip()
    if not call.rubric:
        if ballot.scores:
            raise Refused("This ballot takes no scores. Name a winner.", field="scores")
        winner = ballot.winner and seat_called(call, ballot.winner, field="winner")
        return Ballot(ballot.judge, winner, comment=comment)
    if ballot.winner:
        raise Refused("The scores say who wins, so name no winner.", field="winner")
    given = {seat_called(call, name, field="scores"): own for name, own in ballot.scores.items()}
    scores = {seat: _read_scores(call, seat, given.get(seat, {})) for seat in call.seats}
    return Ballot(ballot.judge, scores=scores, comment=comment)


def read_ballots(call: BallotCall, ballots: Sequence[Ballot]) -> list[Ballot]:
    """All the ballots of one count. Each needs a judge of its own."""
    if ballots and not call.wanted:
        raise Refused("The members' vote decides this duel, so it takes no ballots.")
    if len(ballots) > MAX_JUDGES:
        raise Refused(f"A duel has {MAX_JUDGES} judges at most.", field="ballots")
    have_judged = set(map(folded, call.recused))
    for each in ballots:
        if not each.judge.strip() or len(each.judge) > MAX_JUDGE_NAME_LENGTH:
            raise Refused("Each ballot needs the name of its judge.", field="ballots")
        if folded(each.judge) in have_judged:
            raise Refused(f"{each.judge} has already judged this duel.", field="ballots")
        have_judged.add(folded(each.judge))
    return [read_ballot(call, each) for each in ballots]


def seat_called(call: BallotCall, name: str, *, field: str) -> str:
    if seat := find(name, call.seats):
        return seat
    raise Refused(f"Nobody in this duel is called “{name[:60]}”.", field=field)


def points(call: BallotCall, ballot: Ballot, seat: str) -> int:
    """What a checked ballot gives a seat: its weighted scores, or 1 for being named."""
    if not call.rubric:
        return int(ballot.winner == seat)
    return sum(ballot.scores[seat][each.name] * each.weight for each in call.rubric)


def most_points(call: BallotCall) -> int:
    return sum(each.out_of * each.weight for each in call.rubric) or 1


def speaker(judge: str) -> str:
    """The name above a judge's comment, which is told as prose."""
    return f"Judge {judge}"


def ballot_events(call: BallotCall, ballot: Ballot) -> Iterator[Event]:
    """A checked ballot in the log. The site draws a scorecard from the `numbers`."""
    totals = {seat: points(call, ballot, seat) for seat in call.seats}
    if call.rubric:
        given = listing(f"{seat} {total}" for seat, total in totals.items())
        text = f"{speaker(ballot.judge)} gives {given}, out of {most_points(call)}."
    elif ballot.winner:
        text = f"{speaker(ballot.judge)} finds for {ballot.winner}."
    else:
        text = f"{speaker(ballot.judge)} cannot separate them."
    scorecard = [
        {
            "criterion": each.name,
            "out_of": each.out_of,
            "weight": each.weight,
            "scores": {seat: ballot.scores[seat][each.name] for seat in call.seats},
        }
        for each in call.rubric
    ]
    sums = (_sum(call, ballot, seat) for seat in call.seats if call.rubric)
    numbers = {"judge": ballot.judge, "totals": totals, "scorecard": scorecard}
    yield Event("ballot", text, arithmetic="; ".join(sums), numbers=numbers)
    if ballot.comment:
        yield Event("comment", ballot.comment, Part.PROSE, speaker(ballot.judge))


def _read_scores(call: BallotCall, seat: str, given: dict[str, int]) -> dict[str, int]:
    names = [each.name for each in call.rubric]
    scores = {find(name, names) or name: score for name, score in given.items()}
    if unknown := scores.keys() - set(names):
        problem = f"The rubric has no “{min(unknown)[:60]}”. It has {listing(names)}."
        raise Refused(problem, field="scores")
    for each in call.rubric:
        if not 0 <= scores.get(each.name, -1) <= each.out_of:
            problem = f"{seat} needs a score from 0 to {each.out_of} for {each.name}."
            raise Refused(problem, field="scores")
    return {name: scores[name] for name in names}


def _sum(call: BallotCall, ballot: Ballot, seat: str) -> str:
    terms = (
        f"{each.name} {ballot.scores[seat][each.name]}" + (f" × {each.weight}" * (each.weight > 1))
        for each in call.rubric
    )
    return f"{seat}: {' + '.join(terms)} = {points(call, ballot, seat)}"

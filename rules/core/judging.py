"""Carries out a storyteller's ruling, in any system."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.core import rulings
from rules.core.ballots import ballot_events, read_ballots, seat_called
from rules.core.codec import dump
from rules.core.events import Event, Part
from rules.core.forms import Choice
from rules.core.referee import Entry, Position, Referee, check_names
from rules.core.refusals import Refused
from rules.core.system import Advance, AnySystem, Bench, Outcome
from rules.core.wording import cited

MAX_REASON_LENGTH = 2_000
MAX_ENTERED_DICE = 100
MAX_VOTES = 1_000_000

# The position after a ruling, the ruling in words, and the system's own account of it.
_Judged = tuple[Position, str, Sequence[Event]]
_OfRunningDuel = (
    rulings.Allow
    | rulings.SetAside
    | rulings.EnterDice
    | rulings.Admit
    | rulings.Judgement
    | rulings.Retire
)


def judge(
    referee: Referee, position: Position, ruling: rulings.Ruling, *, earlier: Position | None = None
) -> Entry:
    """The entry that a ruling makes. `earlier` is the position to which an undo returns."""
    if not ruling.reason.strip() or len(ruling.reason) > MAX_REASON_LENGTH:
        limit = f"{MAX_REASON_LENGTH:,}"
        raise Refused(f"A ruling needs a reason of at most {limit} characters.", field="reason")
    if seat := getattr(ruling, "seat", ""):
        _check_seated(position, [seat], field="seat")
    elif isinstance(ruling, rulings.Adjust | rulings.Allow | rulings.Retire):
        raise Refused("Say which duelist this ruling is for.", field="seat")
    after, words, effects = _carry_out(referee, position, ruling, earlier)
    text = " ".join(filter(None, [words, f"{ruling.by or 'The storyteller'}: “{ruling.reason}”"]))
    event = Event("ruling", text, Part.RULING, seat, numbers={"do": dump(ruling)["do"]})
    return Entry(_title(ruling), after, [event, *effects])


def _title(ruling: rulings.Ruling) -> str:
    if isinstance(ruling, rulings.Judgement):
        return "The verdict"
    is_concession = isinstance(ruling, rulings.Retire) and ruling.by == ruling.seat
    return "Concession" if is_concession else "Ruling"


def _carry_out(
    referee: Referee, position: Position, ruling: rulings.Ruling, earlier: Position | None
) -> _Judged:
    match ruling:
        case rulings.Remark():
            return position, "", ()
        case rulings.Undo():
            return _undo(position, ruling, earlier)
        case rulings.Declare():
            return _declare(position, ruling)
        case rulings.Adjust() | rulings.Amend():
            return _amend(referee.system, position, ruling)
    if referee.outcome(position):
        raise Refused("The duel is over. Undo its last step to play on.")
    return _while_running(referee, position, ruling)


def _while_running(referee: Referee, position: Position, ruling: _OfRunningDuel) -> _Judged:
    match ruling:
        case rulings.Allow() | rulings.SetAside():
            return _waive(referee.system, position, ruling)
        case rulings.EnterDice():
            return _enter_dice(referee.system, position, ruling)
        case rulings.Admit():
            return _admit(referee.system, position, ruling)
        case rulings.Judgement():
            return _count(referee.system, position, ruling)
        case rulings.Retire():
            retired = referee.system.retire(position.state, ruling.seat)
            return _after(position, retired, f"{ruling.seat} leaves the duel.")


def _undo(position: Position, ruling: rulings.Undo, earlier: Position | None) -> _Judged:
    if earlier is None and ruling.only_ruling:
        raise Refused("There is no ruling since the last step to undo.")
    if earlier is None:
        raise Refused("There is no step to undo.")
    if earlier.seats != position.seats:
        raise Refused("Someone has joined the fight since that step, so it cannot be undone.")
    if ruling.only_ruling:
        return earlier, "The last ruling is undone.", ()
    return earlier, "The last step is undone, and will be played again.", ()


def _declare(position: Position, ruling: rulings.Declare) -> _Judged:
    _check_seated(position, ruling.winners, field="winners")
    winners = tuple(seat for seat in position.seats if seat in ruling.winners)
    words = f"The duel goes to {' and '.join(winners)}." if winners else "The duel is a draw."
    return replace(position, declared=Outcome(winners, ruling.reason)), words, ()


def _amend(
    system: AnySystem, position: Position, ruling: rulings.Adjust | rulings.Amend
) -> _Judged:
    if isinstance(ruling, rulings.Adjust):
        _check_offered(ruling.number, _bench(system, position).numbers, field="number")
    return _after(position, system.amend(position.state, ruling), "")


def _waive(
    system: AnySystem, position: Position, ruling: rulings.Allow | rulings.SetAside
) -> _Judged:
    if isinstance(ruling, rulings.SetAside):
        offered = _bench(system, position).rules_to_set_aside
        rule = _check_offered(ruling.rule, offered, field="rule")
        whom = ruling.seat or "everyone"
        words = f"{cited(rule.value)} is set aside for {whom} in the next step. {rule.label}."
    else:
        words = f"{ruling.seat}'s next order may break {cited(ruling.rule) or 'the rules'}."
    waivers = rulings.Waivers((*position.waivers.granted, ruling))
    return replace(position, waivers=waivers), words, ()


def _enter_dice(system: AnySystem, position: Position, ruling: rulings.EnterDice) -> _Judged:
    bench = _bench(system, position)
    roll = _check_offered(ruling.purpose, bench.rolls, field="purpose")
    if not 0 < len(ruling.faces) <= MAX_ENTERED_DICE or min(ruling.faces) < 1:
        raise Refused(f"Enter 1 to {MAX_ENTERED_DICE} faces, such as 8, 3, 10.", field="faces")
    if (largest := max(ruling.faces)) > (sides := bench.most_sides.get(roll.value, largest)):
        problem = f"No die of that roll shows more than {sides}, so {largest} cannot be a face."
        raise Refused(f"{problem} Enter each die by itself, and not their sum.", field="faces")
    own = {**position.entered.get(ruling.seat, {}), ruling.purpose: ruling.faces}
    faces = ", ".join(map(str, ruling.faces))
    whose = f"{ruling.seat}'s" if ruling.seat else "the"
    words = f"Dice thrown elsewhere for {whose} next step ({roll.label}): {faces}."
    return replace(position, entered={**position.entered, ruling.seat: own}), words, ()


def _admit(system: AnySystem, position: Position, ruling: rulings.Admit) -> _Judged:
    seats = (*position.seats, ruling.entrant.name)
    check_names(seats)
    if len(seats) > system.most_seats:
        raise Refused(f"{system.name} seats {system.most_seats} duelists at most.")
    admitted = system.admit(position.state, ruling.entrant)
    return _after(replace(position, seats=seats), admitted, f"{seats[-1]} joins the fight.")


def _count(system: AnySystem, position: Position, ruling: rulings.Judgement) -> _Judged:
    call = system.ballots_wanted(position.state)
    if call is None:
        raise Refused("The duel is not with its judges, so there are no ballots to count.")
    ballots = read_ballots(call, ruling.ballots)
    votes = {seat_called(call, name, field="votes"): n for name, n in ruling.votes.items()}
    if votes and not call.has_vote:
        raise Refused("The members have no vote in this duel.", field="votes")
    if not all(0 <= number <= MAX_VOTES for number in votes.values()):
        raise Refused(f"A duelist has from 0 to {MAX_VOTES:,} votes.", field="votes")
    counted = system.count_ballots(position.state, ballots, votes)
    told = [event for ballot in ballots for event in ballot_events(call, ballot)]
    return replace(position, state=counted.state), "", [*told, *counted.events]


def _after(position: Position, advance: Advance[Any], words: str) -> _Judged:
    return replace(position, state=advance.state), words, advance.events


def _bench(system: AnySystem, position: Position) -> Bench:
    return system.bench(system.view(position.state, None))


def _check_seated(position: Position, names: Sequence[str], *, field: str) -> None:
    for name in names:
        if name not in position.seats:
            raise Refused(f"Nobody in this duel is called “{name}”.", field=field)


def _check_offered(value: str, offered: Sequence[Choice], *, field: str) -> Choice:
    for choice in offered:
        if choice.value == value:
            return choice
    known = ", ".join(choice.value for choice in offered) or "none"
    raise Refused(f"This game has no {field} “{value}” to rule on. It has: {known}.", field=field)

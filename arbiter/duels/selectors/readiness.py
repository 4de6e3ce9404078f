"""Whether a seat's sheet can fight on a challenge's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from arbiter.duels.models import Duel, Seat
from arbiter.duels.selectors.terms import sheet_facts
from arbiter.sheets.selectors import carried_over
from arbiter.sheets.services import ready_made
from rules.core.boards import Fact
from rules.core.codec import Json
from rules.core.referee import Referee
from rules.core.refusals import Refused
from rules.core.setup import Entrant, Setup

STAND_IN = "The stand-in for a trial"


def sheet_fault(duel: Duel, seat: Seat) -> str:
    """Why the rules would refuse the seat's sheet, or "". It can name a secret on that sheet.

    Some limits lie in the terms, so the duel is started on trial against a ready-made character.
    A refusal that two ready-made ones would get as well is no fault of this sheet's.
    """
    sheet = seat.sheet.approved if seat.sheet else seat.sheet_data
    if sheet is None:
        return ""
    definitions = duel.chronicle.definitions_for(duel.system)
    try:
        duel.game.read_sheet(sheet, definitions)
    except Refused as refused:
        return str(refused)
    stand_in = next(iter(ready_made(duel.game)), None)
    if stand_in is None:
        return ""

    def refusal_of(tried: Json) -> str:
        seats = (Entrant(seat.name, tried), Entrant(STAND_IN, stand_in.sheet))
        setup = Setup(seats=seats, options=duel.options, definitions=definitions)
        try:
            Referee(duel.game, "trial").start(setup)
        except Refused as refused:
            return str(refused)
        return ""

    fault = refusal_of(sheet)
    if not fault or STAND_IN in fault:
        return ""
    is_of_the_terms = seat.name not in fault and fault == refusal_of(stand_in.sheet)
    return "" if is_of_the_terms else fault


@dataclass(frozen=True, slots=True)
class SeatCard:
    """A seat as a challenge's page shows it. The words of `fault` are for its player alone."""

    seat: Seat
    facts: Sequence[Fact]
    carried_over: Sequence[str]
    fault: str


def seat_cards(duel: Duel) -> list[SeatCard]:
    is_open = duel.status == Duel.Status.CHALLENGE
    return [
        SeatCard(
            seat,
            sheet_facts(duel, seat),
            carried_over(seat.sheet) if is_open and seat.sheet else (),
            sheet_fault(duel, seat) if is_open else "",
        )
        for seat in duel.seats.all()
    ]

"""Starts a duel: its sheets, options and definitions are frozen from here on."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Seat, Step
from arbiter.duels.services.locking import locked
from arbiter.duels.services.recording import record, show
from arbiter.duels.services.seats import declare_interests
from arbiter.sheets.models import Sheet
from rules.core import proof
from rules.core.codec import Json, dump
from rules.core.referee import Entry
from rules.core.refusals import Refused
from rules.core.setup import MAX_NAME_LENGTH, Entrant, Setup, folded


def seat_for(sheet: Sheet, *, team: str = "") -> Seat:
    """An unsaved seat for a character and its owner."""
    return Seat(
        player=sheet.owner, name=sheet.name, team=team, sheet=sheet, sheet_data=sheet.approved
    )


@transaction.atomic
def arrange_duel(
    *,
    chronicle: Chronicle,
    system: str,
    seats: Sequence[Seat],
    options: Json | None = None,
    start: bool = True,
    **terms: Any,
) -> Duel:
    """A duel that needs nobody's acceptance, as in a tournament. `terms` are fields of `Duel`.

    With `start` off, the caller can attach its own rows before it calls `start_duel`.
    """
    chosen = chronicle.default_options.get(system, {}) if options is None else options
    duel = Duel.objects.create(
        chronicle=chronicle,
        system=system,
        options=chronicle.game_of(system).read_options(chosen),
        **terms,
    )
    for index, seat in enumerate(seats):
        seat.duel, seat.has_accepted = duel, True
        seat.name = distinct_name(seat.name, seats[:index])
    Seat.objects.bulk_create(seats)
    return start_duel(duel=duel) if start else duel


def start_duel(*, duel: Duel) -> Duel:
    with locked(duel.pk) as duel:
        begin(duel)
    return duel


def begin(duel: Duel) -> None:
    """Start a locked duel whose seats are all taken."""
    setup = Setup(
        seats=tuple(Entrant(seat.name, _sheet_of(seat), seat.team) for seat in duel.seats.all()),
        options=duel.options,
        definitions=duel.chronicle.definitions_for(duel.system),
    )
    duel.mix_seed()
    entry = duel.referee.start(setup)
    declare_interests(duel, duel.seats.all())
    show(duel, [freeze(duel, setup, entry)], entry.position)


def freeze(duel: Duel, setup: Setup, start: Entry, rules_version: int | None = None) -> Step:
    """Record what a locked duel starts from."""
    duel.setup = dump(setup)
    duel.rules_version = rules_version or duel.game.version
    duel.title = duel.title or _title(setup)
    arbitrator = duel.game.arbitrator_seat(start.position.state)
    seats = list(duel.seats.all())
    for seat, entrant in zip(seats, setup.seats, strict=False):
        seat.sheet_data, seat.is_arbitrator = entrant.sheet, seat.name == arbitrator
    Seat.objects.bulk_update(seats, ["sheet_data", "is_arbitrator"])
    cause = proof.start_cause(duel.system, duel.rules_version, setup)
    return record(duel, start, kind=Step.Kind.START, cause=cause, previous=None)


def distinct_name(name: str, others: Sequence[Seat]) -> str:
    """The name, with a number after it if another seat has it: "Raven 2".

    Two players may well bring characters of one name, and orders name their targets.
    """
    taken = {folded(seat.name) for seat in others}
    numbered = (f"{name[: MAX_NAME_LENGTH - 3]} {number}" for number in range(2, len(taken) + 2))
    return next(each for each in (name, *numbered) if folded(each) not in taken)


def _sheet_of(seat: Seat) -> Json:
    sheet: Json | None = seat.sheet.approved if seat.sheet else seat.sheet_data
    if sheet is None:
        raise Refused(_("%(name)s's sheet is not approved yet.") % {"name": seat.name})
    return sheet


def _title(setup: Setup) -> str:
    sides = list(dict.fromkeys(seat.side for seat in setup.seats))
    if len(sides) == 2:
        return _("%(one)s vs %(other)s") % {"one": sides[0], "other": sides[1]}
    return _("%(first)s and %(count)d others") % {"first": sides[0], "count": len(sides) - 1}

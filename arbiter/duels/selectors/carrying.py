"""What a duel's result carries over to its characters' sheets, such as wounds."""

from collections.abc import Iterator

from arbiter.duels.models import Duel, Seat
from arbiter.sheets.models import Sheet
from rules.core.codec import Json
from rules.core.referee import Position


def sheets_changed(
    duel: Duel, before: Position | None, after: Position
) -> Iterator[tuple[Sheet, Json, Json]]:
    """Each sheet that going from `before` to `after` changes, with its new `approved` and `data`.

    `before` is the position in which the duel had ended, if it had. A sheet that no longer bears
    that end, because of a rest or a later duel, is left alone.
    """
    for seat in duel.seats.all():
        sheet = seat.sheet
        if sheet is None or sheet.approved is None:
            continue
        if before and sheet.approved != _after(duel, before, seat, sheet.approved):
            continue
        versions = [sheet.approved, sheet.data]
        if before:
            versions = [_restored(duel, before, seat, each) for each in versions]
        if duel.referee.outcome(after):
            versions = [_after(duel, after, seat, each) for each in versions]
        if versions[0] != sheet.approved:
            yield sheet, versions[0], versions[1]


def _after(duel: Duel, end: Position, seat: Seat, sheet: Json) -> Json:
    return duel.game.sheet_after(end.state, seat.name, sheet)


def _restored(duel: Duel, end: Position, seat: Seat, sheet: Json) -> Json:
    """The sheet with whatever that end wrote on it as it was when the duel began."""
    began, ended = seat.sheet_data, _after(duel, end, seat, seat.sheet_data)
    written = {key for key in began.keys() | ended.keys() if began.get(key) != ended.get(key)}
    kept = {key: value for key, value in sheet.items() if key not in written}
    return kept | {key: value for key, value in began.items() if key in written}

"""TAoM's reader of pasted sheets and turns."""

from collections.abc import Sequence

from rules.core.codec import Json
from rules.core.parts import Reader, Reading
from rules.core.refusals import Refused
from rules.taom.checks import check
from rules.taom.pastes.markup import abridged
from rules.taom.pastes.sheets import looks_like_a_sheet, read_pasted_sheet
from rules.taom.pastes.turns import Turn
from rules.taom.reading.definitions import read_library
from rules.taom.reading.orders import read_order
from rules.taom.views import View


class TaomReader(Reader[View]):
    sheet_hint = "Paste one combat sheet as it stands in a forum post, BBCode and all."
    turn_hint = (
        "Paste your whole post, story and all: “She hurls Blade Bolt(8%, Piercing). "
        "[i]Prepares to counter.[/i]” Sentences in italics or a spoiler stay secret."
    )

    def recognises(self, text: str) -> bool:
        return looks_like_a_sheet(text)

    def sheet(self, text: str, definitions: Sequence[Json]) -> Reading:
        return read_pasted_sheet(text, read_library(definitions))

    def turn(self, text: str, view: View) -> Reading:
        turn = Turn(text, view)
        order, notes, doubts = turn.order.to_json(), turn.order.notes, abridged(turn.order.doubts)
        faults = abridged([*_faults(view, order, notes), *notes])
        return Reading(order, not_understood=(*doubts, *faults), doubts=doubts, prose=turn.prose)


def _faults(view: View, order: Json, notes: Sequence[str]) -> list[str]:
    """The rules that the order breaks. The form has no field for an illegal part to show in."""
    try:
        refusals = check(view, read_order(view, order)).refusals
    except Refused as refused:
        refusals = refused.objections
    return [str(each) for each in refusals if not any(each.message in note for note in notes)]

"""What the duelists agree to, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from arbiter.duels.models import Duel, Seat
from rules.core.boards import Fact
from rules.core.forms import Field, is_blank
from rules.core.refusals import Refused


def terms_of(duel: Duel) -> Iterator[Fact]:
    """The options that differ from the game's usual ones."""
    form = duel.game.options_form()
    usual = {field.name: field.initial for field in form.fields}
    chosen = form.in_use(usual | form.flatten(duel.options))
    for field in form.fields:
        words = _in_words(field, chosen.get(field.name))
        if field.name in chosen and words != _in_words(field, field.initial):
            yield Fact(field.label, words)


def sheet_facts(duel: Duel, seat: Seat) -> Sequence[Fact]:
    """The sheet that a seat brings to a challenge, as anyone may see it."""
    sheet = seat.sheet.approved if seat.sheet else seat.sheet_data
    if sheet is None:
        return ()
    try:
        return duel.game.describe_sheet(sheet, duel.chronicle.definitions_for(duel.system))
    except Refused:
        return ()


def _in_words(field: Field, value: Any) -> str:
    if is_blank(value):
        return _("No")
    if value is True:
        return _("Yes")
    labels = {choice.value: choice.label for choice in field.choices}
    values = value if isinstance(value, list | tuple) else [value]
    return ", ".join(labels.get(str(each), str(each)) for each in values)

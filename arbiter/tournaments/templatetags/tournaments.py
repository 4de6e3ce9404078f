"""What tournaments add to the pages of a chronicle and of a character."""

from typing import Any

from django import template

from arbiter.chronicles.models import Chronicle
from arbiter.sheets.models import Sheet
from arbiter.tournaments.selectors.ladders import records_in, tournament_entries_of

register = template.Library()


@register.inclusion_tag("tournaments/list.html")
def tournaments_of(chronicle: Chronicle) -> dict[str, Any]:
    return {"tournaments": chronicle.tournaments.all()}


@register.inclusion_tag("tournaments/record.html")
def record_of(sheet: Sheet) -> dict[str, Any]:
    record = records_in(chronicle=sheet.chronicle, system=sheet.system).get(sheet.pk)
    return {"sheet": sheet, "record": record, "entries": tournament_entries_of(sheet)}

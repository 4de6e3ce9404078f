from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.duels.selectors.listings import sheets_faced_by
from arbiter.permissions import Can, may
from arbiter.sheets.models import Sheet
from arbiter.visitors import Visitor
from rules.core.codec import Json
from rules.core.events import Event, Part
from rules.core.parts import Workshop
from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.registry import systems
from rules.core.script import read_script
from rules.core.setup import folded


@dataclass(frozen=True)
class SamplePlay:
    """A definition said back in plain words, and played in a sample exchange."""

    words: Sequence[str]
    steps: Sequence[tuple[str, Sequence[Event]]] = ()
    fault: str = ""


def workshop_of(system: str) -> Workshop:
    game = systems().get(system)
    if game is None or game.workshop is None:
        raise Http404
    return game.workshop


def others_than(definition: Definition) -> list[Json]:
    """The approved definitions that this one can build on."""
    rows = definition.chronicle.definitions.filter(system=definition.system)
    return [row.approved for row in rows.order_by("pk") if row.approved and row != definition]


def sample_play_of(definition: Definition, content: Json) -> SamplePlay:
    workshop = workshop_of(definition.system)
    words = workshop.describe(content)
    try:
        playback = play(read_script(workshop.sample(content, others_than(definition))))
    except Refused as refused:
        return SamplePlay(words, fault=str(refused))
    name = content["name"]
    steps = [
        (entry.title, [e for e in entry.events if not e.secret or name in e.text])
        for entry in playback.entries[1:]
    ]
    while len(steps) > 1 and all(event.part == Part.ACTION for event in steps[-1][1]):
        steps.pop()
    return SamplePlay(words, steps)


def sheets_stranded(definition: Definition, content: Json | None, *, user: User) -> list[Sheet]:
    """The sheets that no longer hold once a definition becomes `content`, or is deleted.

    A sheet can use one in secret, so players are told of none, and nobody of their own opponent's.
    """
    if definition.approved is None or not may(Visitor(user), Can.RUN, definition):
        return []
    others = others_than(definition)
    before, after = [*others, definition.approved], [*others, content] if content else others
    sheets = definition.chronicle.sheets.filter(system=definition.system)
    return [
        sheet
        for sheet in sheets.exclude(pk__in=sheets_faced_by(user))
        if any(
            not _holds(sheet, data, after) and _holds(sheet, data, before)
            for data in (sheet.data, sheet.approved)
            if data
        )
    ]


def _holds(sheet: Sheet, data: Json, definitions: Sequence[Json]) -> bool:
    try:
        sheet.game.read_sheet(data, definitions)
    except Refused:
        return False
    return True


def stock_displaced(definition: Definition, content: Json) -> Json | None:
    """The stock definition that is in force now, and would not be once this content is."""
    replaced_by = workshop_of(definition.system).stock_replaced_by
    stock = replaced_by(content)
    is_gone_already = definition.approved is not None and replaced_by(definition.approved) == stock
    return None if is_gone_already else stock


def changes_proposed(definition: Definition) -> tuple[list[str], list[str]]:
    """The sentences that a proposal takes out of the version in force, and those that it adds."""
    describe, proposed = workshop_of(definition.system).describe, definition.proposed
    in_force = definition.approved or (proposed and stock_displaced(definition, proposed))
    old, new = (describe(each) if each else () for each in (in_force, proposed))
    return [line for line in old if line not in new], [line for line in new if line not in old]


def named(chronicle: Chronicle, system: str, content: Json) -> Definition | None:
    same_kind = chronicle.definitions.filter(system=system, kind=content["kind"])
    return next((row for row in same_kind if folded(row.name) == folded(content["name"])), None)

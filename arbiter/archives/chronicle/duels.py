"""Imports one duel of a chronicle file, by playing its script again."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from arbiter.archives.chronicle.result import ImportResult
from arbiter.archives.chronicle.story import import_story
from arbiter.clocks.models import Clock
from arbiter.duels.models import Duel, Note
from arbiter.duels.services.deadlines import pause, set_clock
from arbiter.duels.services.importing import import_duel, restore_duel
from arbiter.duels.services.locking import locked
from rules.core.codec import Json, dump
from rules.core.events import Event, Part
from rules.core.refusals import Refused
from rules.core.script import Script, read_script


def import_duel_part(result: ImportResult, part: Json) -> None:
    with result.skipping_refusals(part["title"]):
        script = replace(
            read_script(part["script"], max_steps=None), rules_version=part["rules_version"]
        )
        played = _play_again(result, script, part)
        with locked(played.pk) as duel:
            _link_sheets(result, duel, part["seats"])
            _annotate_steps(duel, part["entries"])
            _put_notes_first(duel, part["notes"])
            duel.created_at = part["created_at"]
            duel.ended_at = duel.ended_at and (part["ended_at"] or duel.ended_at)
            duel.spectators_may_talk = part["spectators_may_talk"]
            duel.is_rated = part["is_rated"]
            duel.save()
        import_story(duel, part)
        if not part["is_whole"]:
            _say_what_is_missing(result, duel, len(part["entries"]) - 1)
        if duel.is_asking and part["pace"] and (pace := Clock(**part["pace"])).is_timed:
            set_clock(duel=duel, pace=pace)
            cause = _("The duel was imported, and waits for its players.")
            pause(duel=duel, cause=cause, by_storyteller=True)
        result.duels[part["id"]] = duel


def _play_again(result: ImportResult, script: Script, part: Json) -> Duel:
    terms = {name: part[name] for name in ("title", "visibility", "holds_for_review")}
    if not script.proof:
        return import_duel(chronicle=result.chronicle, script=script, players={}, **terms)
    try:
        return restore_duel(chronicle=result.chronicle, script=script, **terms)
    except Refused as refused:
        duel = import_duel(chronicle=result.chronicle, script=script, players={}, **terms)
        remark = _("“%(duel)s” does not verify, so it has new fingerprints. %(why)s")
        result.remarks.append(remark % {"duel": duel, "why": refused})
        return duel


def _link_sheets(result: ImportResult, duel: Duel, seats: list[Json]) -> None:
    """Link seats to their sheets, after the replay, which would carry wounds over twice."""
    for seat in seats:
        sheet = result.sheets.get(seat["sheet"])
        if sheet and sheet.system == duel.system:
            duel.seats.filter(name=seat["name"]).update(sheet=sheet)


def _annotate_steps(duel: Duel, entries: list[Json]) -> None:
    steps = list(duel.steps.only("duel", "created_at", "hidden_prose", "events"))
    for step, entry in zip(steps, entries, strict=False):
        sources = [Event("source", text, Part.RULING, at) for at, text in entry["sources"].items()]
        step.created_at, step.hidden_prose = entry["at"], entry["hidden_prose"]
        step.events = [*dump(sources), *step.events]
        step.save(update_fields=["created_at", "hidden_prose", "events"])


def _put_notes_first(duel: Duel, notes: list[Json]) -> None:
    own = list(duel.notes.values_list("text", flat=True))
    duel.notes.all().delete()
    brought = Note.objects.bulk_create(Note(duel=duel, text=note["text"]) for note in notes)
    for made, note in zip(brought, notes, strict=True):
        made.at = note["at"]
    Note.objects.bulk_update(brought, ["at"], batch_size=200)
    Note.objects.bulk_create(Note(duel=duel, text=text) for text in own)


def _say_what_is_missing(result: ImportResult, duel: Duel, played: int) -> None:
    note = _("It came without its secrets.")
    if duel.shown < played:
        cut = _("Its log stops after entry %(kept)d of %(played)d.")
        note += " " + cut % {"kept": duel.shown, "played": played}
    duel.notes.create(text=note)
    result.remarks.append(f"“{duel}”: {note}")

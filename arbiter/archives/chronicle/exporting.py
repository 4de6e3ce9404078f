"""Writes a chronicle file, from what its storyteller may see."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arbiter.archives.chronicle.format import FORMAT, VERSION, ChronicleFile
from arbiter.archives.chronicle.story import exported_story
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle
from arbiter.duels.models import Duel, Step
from arbiter.duels.selectors.listings import sheets_faced_by
from arbiter.duels.selectors.scripts import script_of, script_with_secrets
from arbiter.duels.services.locking import locked
from arbiter.duels.services.seats import add_note
from arbiter.permissions import Can, may
from arbiter.visitors import Visitor
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.script import write_script


def export_chronicle(
    *, chronicle: Chronicle, by: Visitor, with_secrets: Collection[Duel] = ()
) -> Json:
    """The chronicle as JSON.

    A running duel is its public script, unless it is in `with_secrets`: its players are told.
    """
    if not all(may(by, Can.SEE_SECRETS, duel) for duel in with_secrets):
        raise Refused(_("You cannot take the secrets of a duel in which you fight."))
    sheets = chronicle.sheets.exclude(pk__in=sheets_faced_by(by.user))
    duels = _begun(chronicle).select_related("clock").order_by("pk")
    tournaments = chronicle.tournaments.prefetch_related("prizes", "entries__members", "bouts")
    contents = {
        "format": FORMAT,
        "version": VERSION,
        "chronicle": chronicle,
        "members": chronicle.memberships.select_related("user").order_by("pk"),
        "deeds": list(chronicle.audit_entries.select_related("by"))[::-1],
        "definitions": chronicle.definitions.order_by("pk"),
        "sheets": sheets.select_related("owner", "portrait"),
        "paces": chronicle.paces.all(),
        "holidays": chronicle.holidays.all(),
        "duels": [
            (_taken(duel, by) if duel in with_secrets else _public(duel)) | exported_story(duel, by)
            for duel in duels
        ],
        "tournaments": tournaments.order_by("pk"),
    }
    file = dict(ChronicleFile(contents).data)
    record_audit_entry(chronicle=chronicle, by=by.user, text=_("Exported the chronicle."))
    return file


def duels_with_secrets_for(visitor: Visitor, chronicle: Chronicle) -> list[Duel]:
    running = _begun(chronicle).filter(status=Duel.Status.RUNNING)
    return [duel for duel in running if may(visitor, Can.SEE_SECRETS, duel)]


def _begun(chronicle: Chronicle) -> QuerySet[Duel]:
    begun = [Duel.Status.RUNNING, Duel.Status.OVER]
    return Duel.objects.with_seats().filter(chronicle=chronicle, status__in=begun)


def _taken(duel: Duel, by: Visitor) -> Json:
    note = _("%(by)s exported this duel with its secrets and the seed of its dice.")
    with locked(duel.pk) as duel:
        add_note(duel=duel, text=note % {"by": by.user})
        return _about(duel) | {"is_whole": True, "script": write_script(script_with_secrets(duel))}


def _public(duel: Duel) -> Json:
    is_over = duel.status == Duel.Status.OVER
    return _about(duel) | {"is_whole": is_over, "script": write_script(script_of(duel))}


def _about(duel: Duel) -> Json:
    shown = duel.steps.filter(number__lte=duel.shown)
    return {
        "id": duel.pk,
        "title": duel.title,
        "visibility": duel.visibility,
        "rules_version": duel.rules_version,
        "holds_for_review": duel.holds_for_review,
        "spectators_may_talk": duel.spectators_may_talk,
        "is_rated": duel.is_rated,
        "created_at": duel.created_at,
        "ended_at": duel.ended_at,
        "pace": getattr(duel, "clock", None),
        "seats": [
            {"name": seat.name, "player": seat.player, "sheet": seat.sheet_id}
            for seat in duel.seats.all()
        ],
        "entries": map(_entry, shown.only("duel", "created_at", "hidden_prose", "events")),
        "notes": list(duel.notes.all()),
    }


def _entry(step: Step) -> Json:
    sources = {event["seat"]: event["text"] for event in step.events if event["kind"] == "source"}
    return {"at": step.created_at, "hidden_prose": step.hidden_prose, "sources": sources}

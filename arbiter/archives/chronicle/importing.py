"""Makes a new chronicle from a file. Imported usernames are not linked to accounts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import count
from typing import IO

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.archives.chronicle.duels import import_duel_part
from arbiter.archives.chronicle.reading import read_chronicle
from arbiter.archives.chronicle.result import ImportResult
from arbiter.archives.chronicle.tournaments import import_tournament_part
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import AuditEntry, Chronicle, Definition, Role
from arbiter.chronicles.services import start_chronicle
from arbiter.sheets.portraits import read_picture, set_portrait
from arbiter.sheets.profiles import PROFILE_FIELDS, Profile, set_profile
from arbiter.sheets.services import check_storable, checked_sheet
from arbiter.workshop.games.transfer import restore_game
from arbiter.workshop.services import has_room_for, read_definition
from arbiter.workshop.transfer import import_in_any_order
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.registry import find_system

MAX_DEPENDENCY_DEPTH = 5


def import_chronicle(
    *,
    stream: IO[bytes],
    owner: User,
    is_limited: bool = True,
    on_progress: Callable[[Chronicle, int, int], None] = lambda chronicle, done, total: None,
) -> ImportResult:
    """Import a chronicle file for a new owner.

    Each sheet and duel is a transaction of its own: a long import must not stop the site.
    """
    file = read_chronicle(stream, is_limited=is_limited)
    result = _start(file, owner)
    done, total = count(), len(file["sheets"]) + len(file["duels"]) + len(file["tournaments"])

    def counted(parts: Iterable[Json]) -> Iterator[Json]:
        for part in parts:
            yield part
            on_progress(result.chronicle, next(done), total)

    on_progress(result.chronicle, next(done), total)
    _import_definitions(result, file["definitions"])
    _import_default_options(result, file["chronicle"]["default_options"])
    for sheet in counted(file["sheets"]):
        _import_sheet(result, sheet)
    for duel in counted(file["duels"]):
        import_duel_part(result, duel)
    # After the duels, which the usual pace would otherwise set running with nobody seated.
    for pace in file["paces"]:
        key = pace.pop("id")
        result.paces[key] = result.chronicle.paces.create(**pace)
    for tournament in counted(file["tournaments"]):
        import_tournament_part(result, tournament)
    result.members = _who_had_what(file)
    lines = [_("Imported the chronicle."), *result.members, *result.remarks]
    record_audit_entry(chronicle=result.chronicle, by=owner, text="\n".join(lines))
    return result


def _who_had_what(file: Json) -> list[str]:
    """A line for each old member and their sheets, for inviting them again."""
    kept: dict[str, list[str]] = {}
    for sheet in file["sheets"]:
        kept.setdefault(sheet["owner"], []).append(sheet["name"])
    return [
        _("%(user)s (%(role)s) had: %(sheets)s.")
        % {
            "user": member["user"],
            "role": Role(member["role"]).label,
            "sheets": ", ".join(kept.pop(member["user"], ())) or _("no sheet"),
        }
        for member in file["members"]
    ]


@transaction.atomic
def _start(file: Json, owner: User) -> ImportResult:
    chronicle = start_chronicle(owner=owner, name=file["chronicle"]["name"])
    result = ImportResult(chronicle)
    for name, value in (file["chronicle"] | {"default_options": {}}).items():
        setattr(chronicle, name, value)
    chronicle.save()
    for holiday in file["holidays"]:
        chronicle.holidays.create(**holiday)
    # The old log is only the file's word, so none of it goes under an account's name.
    AuditEntry.objects.bulk_create(
        AuditEntry(
            chronicle=chronicle, text=f"{line['at']:%Y-%m-%d}, {line['by'] or '–'}: {line['text']}"
        )
        for line in file["deeds"]
    )
    return result


def _import_definitions(result: ImportResult, parts: Sequence[Json]) -> None:
    import_one = partial(_import_definition, result)
    _saved, faults = import_in_any_order(parts, import_one, passes=MAX_DEPENDENCY_DEPTH)
    for part, refused in faults:
        result.note_left_out(part["name"], refused)


def _import_default_options(result: ImportResult, options: Json) -> None:
    chronicle = result.chronicle
    for system, chosen in options.items():
        with result.skipping_refusals(_("Default options")):
            game = chronicle.game_of(system)
            chronicle.default_options[game.id] = game.read_options(chosen)
    chronicle.save(update_fields=["default_options"])


def _import_definition(result: ImportResult, part: Json) -> Definition:
    if find_system(part["system"]).designer:
        return restore_game(result.chronicle, part)
    definition = Definition(chronicle=result.chronicle, system=find_system(part["system"]).id)
    if not has_room_for(definition):
        raise Refused(_("There is no room for more definitions."))
    for version in ("approved", "proposed"):
        if part[version] is not None:
            content = read_definition(definition, part[version])
            setattr(definition, version, content)
            if definition.pk is None:
                definition.kind, definition.name = content["kind"], content["name"]
            definition.save()
    return definition


def _import_sheet(result: ImportResult, part: Json) -> None:
    chronicle, name = result.chronicle, part["name"]
    with result.skipping_refusals(name):
        system = find_system(part["system"]).id
        check_storable(part["data"])
        data, approved = (_readable(chronicle, system, part[each]) for each in ("data", "approved"))
        remark, proposed_name = part.get("remark", ""), part.get("proposed_name", "")
        waits = (data != approved or proposed_name) and data is not None and not remark
        sheet = result.sheets[part["id"]] = chronicle.sheets.create(
            system=system,
            name=name,
            proposed_name=proposed_name,
            is_npc=part.get("is_npc", False),
            data=part["data"] if data is None else data,
            needs_repair=data is None,
            approved=approved,
            remark=remark,
            submitted_at=timezone.now() if waits else None,
        )
        if data is None:
            note = _("“%(name)s” needs repair: it uses something that the chronicle does not have.")
            result.remarks.append(note % {"name": name})
        with result.skipping_refusals(_("The profile of %(name)s") % {"name": name}):
            profile = Profile(*(part.get(field, "") for field in PROFILE_FIELDS))
            set_profile(sheet=sheet, profile=profile)
        if picture := part.get("portrait", {}).get("webp"):
            with result.skipping_refusals(_("The portrait of %(name)s") % {"name": name}):
                set_portrait(sheet=sheet, webp=read_picture(BytesIO(picture)))


def _readable(chronicle: Chronicle, system: str, data: Json | None) -> Json | None:
    """The sheet as the rules read it, or None if they refuse it, as when a keyword was deleted."""
    try:
        return None if data is None else checked_sheet(chronicle, system, data)
    except Refused:
        return None

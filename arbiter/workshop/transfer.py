"""A chronicle's definitions as a file, to carry to another chronicle."""

from collections.abc import Callable, Sequence
from typing import IO, Any

from django.db import transaction
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.workshop.selectors import named, stock_displaced, workshop_of
from arbiter.workshop.services import MAX_DEFINITIONS, save_definition
from rules.core.codec import Json, Value, dump, load
from rules.core.refusals import Refused
from rules.core.registry import find_system
from rules.core.script import read_json

FORMAT = "duelarcane.definitions"
VERSION = 1
MAX_FILE_BYTES = 1_000_000


class DefinitionsFile(Value, frozen=True):
    format: str
    version: int
    system: str
    definitions: tuple[dict[str, Any], ...]


def export_definitions(chronicle: Chronicle, system: str) -> Json:
    file: Json = dump(DefinitionsFile(FORMAT, VERSION, system, chronicle.definitions_for(system)))
    return file


@transaction.atomic
def import_definitions(
    *, chronicle: Chronicle, system: str, stream: IO[bytes], by: User, replace: bool = False
) -> list[Definition]:
    """Import all of a file's definitions, or none of them."""
    contents = _read(stream, system).definitions
    saved, faults = import_in_any_order(
        contents, lambda content: _import(chronicle, system, content, by, replace)
    )
    if faults:
        content, refused = faults[0]
        raise Refused(f"“{content.get('name', '?')}”: {refused}")
    return saved


def import_in_any_order(
    contents: Sequence[Json],
    import_one: Callable[[Json], Definition],
    *,
    passes: int = MAX_DEFINITIONS,
) -> tuple[list[Definition], list[tuple[Json, Refused]]]:
    """The definitions that were imported, and the contents that were refused, each with why.

    One may build on another that stands later in its file, so the refused ones are tried again
    for as long as a pass imports any, up to `passes` times.
    """
    saved: list[Definition] = []
    faults: list[tuple[Json, Refused]] = []
    for _pass in range(passes):
        faults = []
        for content in contents:
            try:
                with transaction.atomic():
                    saved.append(import_one(content))
            except Refused as refused:
                faults.append((content, refused))
        if len(faults) in (0, len(contents)):
            break
        contents = [content for content, _refused in faults]
    return saved, faults


def _import(
    chronicle: Chronicle, system: str, content: Json, by: User, replace: bool
) -> Definition:
    content = workshop_of(system).read(content, chronicle.definitions_for(system))
    existing = named(chronicle, system, content)
    may_stand = existing is not None and (replace or existing.approved == content)
    definition = (
        existing if existing and may_stand else Definition(chronicle=chronicle, system=system)
    )
    if not replace and stock_displaced(definition, content):
        raise Refused(
            _("It would replace the stock one. To do that, tick “Replace those of the same name”.")
        )
    return save_definition(definition=definition, content=content, by=by)


def read_file(stream: IO[bytes]) -> DefinitionsFile:
    data = read_json(stream.read(MAX_FILE_BYTES + 1), most_bytes=MAX_FILE_BYTES)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refused(_("This is not a file that a workshop exported."))
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise Refused(_("This file was saved by a newer Duel Arcane than this site runs."))
    return load(data, DefinitionsFile, what=_("The file"))


def _read(stream: IO[bytes], system: str) -> DefinitionsFile:
    file = read_file(stream)
    if (game := find_system(file.system)).id != system:
        raise Refused(_("These definitions are for %(game)s.") % {"game": game.name})
    if len(file.definitions) > MAX_DEFINITIONS:
        raise Refused(_("A file holds %d definitions at most.") % MAX_DEFINITIONS)
    return file

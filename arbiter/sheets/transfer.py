"""Sheets as files: our own JSON for every game, and whatever else a game can read."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from arbiter.chronicles.models import Chronicle
from arbiter.sheets.models import Sheet
from arbiter.sheets.pasted_profiles import split_profile
from arbiter.sheets.profiles import Profile, checked_profile, profile_of
from rules.core.codec import Value, load
from rules.core.parts import Reader, Reading
from rules.core.refusals import Refused
from rules.core.registry import find_system, systems
from rules.core.script import read_json
from rules.core.system import AnySystem

FORMAT = "duelarcane.sheet"
VERSION = 1
MAX_FILE_BYTES = 2 * 2**20

_CODE_FENCE = re.compile(r"```\w*\r?\n(.*)```", re.DOTALL)  # as copied from Discord or Discourse


class SheetFile(Value, frozen=True):
    format: str
    version: int
    system: str
    name: str
    sheet: dict[str, Any]
    profile: Profile = Profile()


@dataclass(frozen=True, slots=True)
class Imported:
    game: AnySystem
    reading: Reading
    profile: Profile


def export_sheet(sheet: Sheet) -> str:
    file = SheetFile(FORMAT, VERSION, sheet.system, sheet.name, sheet.data, profile_of(sheet))
    return msgspec.json.format(msgspec.json.encode(file)).decode() + "\n"


def read_import(*, chronicle: Chronicle, system: str, text: str) -> Imported:
    """Read a sheet from a file or a paste, without saving it.

    One of our own files names its game; any other text is read as `system`.
    """
    if fenced := _CODE_FENCE.fullmatch(text.strip()):
        text = fenced[1]
    if FORMAT in text.casefold():
        game, reading, profile = _read_own_file(text)
        game = chronicle.find_game(game.id)
    else:
        game = chronicle.find_game(_game_of(text, chosen=system).id)
        text, profile = split_profile(text)
        reading = (game.reader or Reader()).sheet(text, chronicle.definitions_for(game.id))
    data = game.read_sheet(reading.data, chronicle.definitions_for(game.id))
    return Imported(
        game, msgspec.structs.replace(reading, data=data), Profile(**checked_profile(profile))
    )


def _game_of(text: str, *, chosen: str) -> AnySystem:
    likely = [game for game in systems().values() if game.reader and game.reader.recognises(text)]
    if not chosen:
        if not likely:
            raise Refused(_("Choose the game that this sheet is for."), field="system")
        return likely[0]
    game = find_system(chosen)
    if likely and game not in likely:
        message = _("This is a sheet for %(right)s, not %(chosen)s. Choose that game instead.")
        raise Refused(message % {"right": likely[0].name, "chosen": game.name}, field="system")
    return game


def _read_own_file(text: str) -> tuple[AnySystem, Reading, Profile]:
    try:
        content = load(read_json(text), dict[str, Any], what=_("It"))
    except Refused as refused:
        raise Refused(_("This sheet file is damaged. %(cause)s") % {"cause": refused}) from None
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise Refused(_("This sheet was saved by a newer Duel Arcane than this site runs."))
    known = {key: value for key, value in content.items() if key in SheetFile.__struct_fields__}
    file = load(known, SheetFile, what=_("This sheet file"))
    unknown = tuple(key for key in content if key not in known)
    return find_system(file.system), Reading(file.sheet, file.name, unknown), file.profile

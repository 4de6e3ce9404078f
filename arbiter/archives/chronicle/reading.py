"""Checks the shape and the size of a file before anything is made from it."""

from typing import IO, Any

from django.utils.translation import gettext as _

from arbiter.archives.chronicle import format
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.script import read_json


def read_chronicle(stream: IO[bytes]) -> Json:
    data = read_json(stream.read(format.MAX_FILE_BYTES + 1), most_bytes=format.MAX_FILE_BYTES)
    if not isinstance(data, dict) or data.get("format") != format.FORMAT:
        raise Refused(_("This is not a file that “Export the chronicle” saved."))
    if isinstance(data.get("version"), int) and data["version"] > format.VERSION:
        raise Refused(_("This file was saved by a newer Duel Arcane than this site runs."))
    file = format.ChronicleFile(data=data)
    if not file.is_valid():
        place, fault = _first_fault(file.errors)
        message = _("The file cannot be read at “%(place)s”: %(fault)s")
        raise Refused(message % {"place": ".".join(place), "fault": fault})
    scripts = [duel["script"].get("steps") for duel in file.validated_data["duels"]]
    if sum(len(steps) for steps in scripts if isinstance(steps, list)) > format.MAX_STEPS:
        raise Refused(_("A chronicle's duels can hold %d steps in all.") % format.MAX_STEPS)
    return dict(file.validated_data)


def _first_fault(errors: Any) -> tuple[list[str], str]:
    place = []
    while not isinstance(errors, str):
        parts = errors.items() if isinstance(errors, dict) else enumerate(errors)
        key, errors = next((key, inner) for key, inner in parts if inner)
        if not isinstance(errors, str) and key != "non_field_errors":
            place.append(str(key))
    return place, errors

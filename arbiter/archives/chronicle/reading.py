"""Checks the shape and the size of a file before anything is made from it."""

from collections.abc import Iterable
from typing import IO, Any

from django.utils.translation import gettext as _

from arbiter.archives.chronicle import format
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.script import read_json

# Limits of an upload. The `import_chronicle` command, which only the host can run, has none.
MAX_FILE_BYTES = 50_000_000
MAX_ROWS = 50_000  # members, sheets, duels and everything else that the file lists, together
MAX_LINES = 20_000  # that one duel or tournament lists: notes, talk, bouts and so on
MAX_STEPS = 200_000  # in all its duels together


def read_upload(stream: IO[bytes]) -> bytes:
    if len(content := stream.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise _too_large(_("%d MB") % (MAX_FILE_BYTES // 10**6))
    return content


def read_chronicle(stream: IO[bytes], *, is_limited: bool = True) -> Json:
    content = read_upload(stream) if is_limited else stream.read()
    data = read_json(content, most_bytes=len(content))
    if not isinstance(data, dict) or data.get("format") != format.FORMAT:
        raise Refused(_("This is not a file that “Export the chronicle” saved."))
    if isinstance(data.get("version"), int) and data["version"] > format.VERSION:
        raise Refused(_("This file was saved by a newer Duel Arcane than this site runs."))
    if is_limited:
        _check_lengths(data)
    file = format.ChronicleFile(data=data)
    if not file.is_valid():
        place, fault = _first_fault(file.errors)
        message = _("The file cannot be read at “%(place)s”: %(fault)s")
        raise Refused(message % {"place": ".".join(place), "fault": fault})
    steps = (duel["script"].get("steps") for duel in file.validated_data["duels"])
    if is_limited and _total_length(steps) > MAX_STEPS:
        raise _too_large(_("%s steps in all") % f"{MAX_STEPS:,}")
    return dict(file.validated_data)


def _check_lengths(data: Json) -> None:
    if _total_length(data.values()) > MAX_ROWS:
        raise _too_large(_("%s members, sheets, duels and so on") % f"{MAX_ROWS:,}")
    rows = (row for value in data.values() if isinstance(value, list) for row in value)
    if any(_total_length(row.values()) > MAX_LINES for row in rows if isinstance(row, dict)):
        raise _too_large(_("%s entries in one duel or tournament") % f"{MAX_LINES:,}")


def _total_length(values: Iterable[Any]) -> int:
    return sum(len(value) for value in values if isinstance(value, list))


def _too_large(limit: str) -> Refused:
    message = _(
        "The file is too large to upload: the limit is %s. "
        "Whoever hosts the site can import it with “manage.py import_chronicle”."
    )
    return Refused(message % limit)


def _first_fault(errors: Any) -> tuple[list[str], str]:
    place = []
    while not isinstance(errors, str):
        parts = errors.items() if isinstance(errors, dict) else enumerate(errors)
        key, errors = next((key, inner) for key, inner in parts if inner)
        if not isinstance(errors, str) and key != "non_field_errors":
            place.append(str(key))
    return place, errors

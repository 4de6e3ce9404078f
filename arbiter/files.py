"""Files that users bring, and files that they take away."""

import sys
from pathlib import Path
from typing import IO

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from arbiter.pacing import give_way
from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.script import MAX_SCRIPT_BYTES, Script, read_json, read_script

# Room for twenty fighters' longest posts, for thirty rounds, in any alphabet.
MAX_SCRIPT_FILE_BYTES = 25_000_000
# Prose is cheap to parse, but each list, object and item takes time and memory.
MAX_PUNCTUATION = 1_000_000


def text_of(content: bytes) -> str | None:
    from charset_normalizer import from_bytes  # not needed to start the server

    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return None if text is None else str(text)


def script_in(stream: IO[bytes], *, is_limited: bool = True) -> Script:
    if not is_limited:
        content = stream.read()
        return read_script(read_json(content, most_bytes=len(content)), max_steps=None)
    # One byte past the limit is enough to refuse a file by.
    content = stream.read(MAX_SCRIPT_FILE_BYTES + 1)
    if MAX_SCRIPT_BYTES < len(content) <= MAX_SCRIPT_FILE_BYTES and not _is_mostly_prose(content):
        most = MAX_SCRIPT_BYTES // 10**6
        raise Refused(f"The file is too large: only prose may take a script past {most} MB.")
    return read_script(read_json(content, most_bytes=MAX_SCRIPT_FILE_BYTES))


def _is_mostly_prose(content: bytes) -> bool:
    return sum(map(content.count, b"[{,")) <= MAX_PUNCTUATION


def script_at(path: str, *, is_limited: bool = True) -> Script:
    """The duel script in a file. A path of "-" is standard input."""
    if path == "-":
        return script_in(sys.stdin.buffer, is_limited=is_limited)
    try:
        with Path(path).open("rb") as stream:
            return script_in(stream, is_limited=is_limited)
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from None


def download(content: str, name: str, content_type: str) -> HttpResponse:
    attachment = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": attachment})


def json_download(content: Json, name: str, *, indent: int | None = None) -> HttpResponse:
    parts = []
    # In parts, since `json.dumps` lets no other thread run until it has finished.
    for part in DjangoJSONEncoder(ensure_ascii=False, indent=indent).iterencode(content):
        give_way()
        parts.append(part)
    return download("".join(parts), name, "application/json")

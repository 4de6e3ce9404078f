"""Files that users bring, and files that they take away."""

import json
import sys
from pathlib import Path
from typing import IO

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rules.core.codec import Json
from rules.core.refusals import Refused
from rules.core.script import MAX_SCRIPT_BYTES, Script, read_json, read_script


def text_of(content: bytes) -> str | None:
    from charset_normalizer import from_bytes  # not needed to start the server

    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return None if text is None else str(text)


def script_in(stream: IO[bytes], *, is_limited: bool = True) -> Script:
    if not is_limited:
        content = stream.read()
        return read_script(read_json(content, most_bytes=len(content)), max_steps=None)
    # One byte past the limit is enough to refuse a file by.
    return read_script(read_json(stream.read(MAX_SCRIPT_BYTES + 1)))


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
    text = json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)
    return download(text, name, "application/json")

"""Compresses responses without letting their size give a secret away.

Text that repeats compresses better. So an opponent who can put a guess on a player's page, and can
see how many bytes that player receives, learns whether it matches their sealed order (the BREACH
attack). To prevent this, each private part of a page is compressed with no knowledge of the rest.
A private part is a <textarea>, or lies between <!--private--> and <!--/private--> in a template.
"""

import re
import secrets
import struct
import zlib
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers

Responder = Callable[[HttpRequest], HttpResponseBase]

# Users' text cannot hold one of these, since its < is escaped.
BOUNDARY = re.compile(rb"<(?:!--/?private-->|/?textarea\b)")
TEXT = re.compile(r"text/|application/([\w.]+\+)?(json|xml)|image/svg")
MIN_BYTES = 500
MAX_PADDING = 32  # bytes
LEVEL = 4
WINDOW = 2**zlib.MAX_WBITS  # bytes, which is as far as compressed text can refer back
FILLER = b"\xff"  # which UTF-8 never uses, so no public text can match it
GZIP_HEADER = b"\x1f\x8b\x08\x08\0\0\0\0\0\xff"  # RFC 1952: deflated, named, with no date


def compress_responses(get_response: Responder) -> Responder:
    """Middleware that gzips responses, with their private parts compressed apart."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponse) and _is_compressible(request, response):
            patch_vary_headers(response, ["Accept-Encoding"])
            if "gzip" in request.headers.get("Accept-Encoding", ""):
                response.content = compress(response.content)
                response["Content-Encoding"] = "gzip"
                response["Content-Length"] = len(response.content)
                if response.get("ETag", "").startswith('"'):
                    response["ETag"] = f"W/{response['ETag']}"
        return response

    return respond


def compress(content: bytes) -> bytes:
    """The content in the gzip format."""
    public, blocks = _deflater(), []
    for part, is_private in _parts(content):
        if is_private:
            blocks.append(_deflate(_deflater(), part))
            # The public text can still refer back across this part, as it knows its length.
            _deflate(public, FILLER * min(len(part), WINDOW))
        else:
            blocks.append(_deflate(public, part))
    # A file name of random length blurs what the size says about a private part on its own.
    name = b"x" * secrets.randbelow(MAX_PADDING) + b"\0"
    trailer = struct.pack("<II", zlib.crc32(content), len(content))
    return b"".join([GZIP_HEADER, name, *blocks, public.flush(), trailer])


def _parts(content: bytes) -> Iterator[tuple[bytes, bool]]:
    """Each stretch between two boundaries, and whether it is private. Private parts may nest."""
    depth = 0
    starts = [found.start() for found in BOUNDARY.finditer(content)]
    for start, end in pairwise([0, *starts, len(content)]):
        part = content[start:end]
        if part.startswith((b"<!--private-->", b"<textarea")):
            depth += 1
        elif part.startswith((b"<!--/private-->", b"</textarea")):
            depth = max(depth - 1, 0)
        yield part, depth > 0


def _deflater() -> Any:
    return zlib.compressobj(LEVEL, wbits=-zlib.MAX_WBITS)


def _deflate(deflater: Any, part: bytes) -> bytes:
    """Compress a part into whole blocks, which another deflater's blocks can follow."""
    return bytes(deflater.compress(part) + deflater.flush(zlib.Z_SYNC_FLUSH))


def _is_compressible(request: HttpRequest, response: HttpResponse) -> bool:
    kind = response.get("Content-Type", "")
    is_text = TEXT.match(kind) and FILLER not in response.content
    if not is_text or len(response.content) < MIN_BYTES or "Content-Encoding" in response:
        return False
    # Only pages mark their private parts, so anything else is compressed only for the public.
    is_anonymous = not request.COOKIES and "Authorization" not in request.headers
    return kind.startswith("text/html") or is_anonymous

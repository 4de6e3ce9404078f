"""Serves static files from where they are installed, so there is no `collectstatic` step.

Addresses hold one hash of all the files, as in /static/3f2a9c1d07be/css/base.css. A browser can
keep them for ever, and relative imports in scripts and stylesheets need no rewriting.
"""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

ADDRESS = re.compile(r"(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.*)", re.DOTALL)
CSS_IMPORT = re.compile(
    rb'^@import "([\w-]+\.css)";', re.MULTILINE
)  # sent inline, to save requests
FOR_EVER = "public, max-age=31536000, immutable"
BRIEFLY = "public, max-age=60"  # for an address with no hash, or with that of another release

# Python's own table and not the system's: on Windows, that may call a script plain text.
TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".woff2": "font/woff2"}
COMPRESSIBLE = {".css", ".js", ".json", ".map", ".svg", ".txt"}


@cache
def files() -> dict[str, Path]:
    """Each static file's path, by name. Of two with one name the first wins, as in Django."""
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(files().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")


class StaticFiles:
    """ASGI middleware that answers requests for static files, and passes on all others."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        is_static = scope["path"].startswith(settings.STATIC_URL)
        address = ADDRESS.match(scope["path"].removeprefix(settings.STATIC_URL))
        path = files().get(address["name"]) if is_static and address else None
        if not (address and path) or scope["method"] not in {"GET", "HEAD"}:
            await self.application(scope, receive, send)
            return
        accepted = dict(scope["headers"]).get(b"accept-encoding", b"")
        is_gzipped = path.suffix in COMPRESSIBLE and b"gzip" in accepted
        body = await sync_to_async(_read, thread_sensitive=False)(path, is_gzipped)
        headers = {
            "access-control-allow-origin": "*",
            "cache-control": FOR_EVER if address["version"] == version() else BRIEFLY,
            "content-length": str(len(body)),
            "content-type": _content_type(path),
            "vary": "Accept-Encoding",
            **({"content-encoding": "gzip"} if is_gzipped else {}),
        }
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": encoded})
        await send({"type": "http.response.body", "body": body})  # the server drops it for HEAD


@cache
def _read(path: Path, is_gzipped: bool) -> bytes:
    content = path.read_bytes()
    if path.suffix == ".css":
        content = CSS_IMPORT.sub(
            lambda line: path.with_name(line[1].decode()).read_bytes(), content
        )
    return gzip.compress(content, mtime=0) if is_gzipped else content


def _content_type(path: Path) -> str:
    kind = TYPES.get(path.suffix, "application/octet-stream")
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind

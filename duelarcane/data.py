"""The data folder, which is made by whatever first needs it, and the secret key in it."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


@contextmanager
def using_folder(folder: Path) -> Iterator[None]:
    """Makes the folder, for its owner alone. Names it in any error of the file system."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Let this user write to it, or set DUELARCANE_DATA to another."
        ) from error


def read_or_make_key(path: Path) -> str:
    with using_folder(path.parent):
        if not path.exists():
            _make_key(path)
        key = path.read_text().strip()
    if not key:
        raise ImproperlyConfigured(
            f"{path} is empty. Restore it from a backup, or delete it to get a new key, "
            "which signs everyone out."
        )
    return key


def _make_key(path: Path) -> None:
    # Linked into place whole, so that processes which start together agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)

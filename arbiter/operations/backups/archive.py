"""The backup file: a zip of each table, and a manifest with the secret key."""

import os
import tempfile
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from arbiter.accounts.models import User
from arbiter.chronicles.models import Chronicle
from arbiter.operations.backups import tables

FORMAT = 1
MANIFEST = "duelarcane-backup.json"


class BackupError(Exception):
    pass


class Manifest(msgspec.Struct, frozen=True):
    format: int
    migrations: tables.Version
    secret_key: str


def back_up(*, to: Path) -> None:
    """Write the whole site to a file.

    Safe while the site runs. Only its owner can read the file, which appears whole or not.
    """
    if to.exists():
        raise BackupError(f"{to} already exists.")
    version = tables.current_version()
    if not version:
        raise BackupError("There is no site here yet. Check DUELARCANE_DATA and DATABASE_URL.")
    with tempfile.NamedTemporaryFile(dir=to.parent, delete=False) as draft:
        try:
            with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                _write(archive, version)
            draft.flush()
            os.fsync(draft.fileno())
        except BaseException:
            Path(draft.name).unlink()
            raise
    Path(draft.name).replace(to)


def _write(archive: ZipFile, version: tables.Version) -> None:
    manifest = Manifest(FORMAT, tables.known(version), str(settings.SECRET_KEY))
    archive.writestr(MANIFEST, msgspec.json.encode(manifest))
    with tables.snapshot():
        for model in tables.models_at(version):
            with archive.open(
                f"tables/{model._meta.db_table}.jsonl", "w", force_zip64=True
            ) as file:
                tables.write_rows(model, file)


def restore(*, source: Path) -> bool:
    """Fill an empty site, and upgrade it. Returns whether it now has the backup's secret key."""
    manifest = _checked_manifest(source)
    if _is_in_use():
        raise BackupError(
            "This site already has accounts or chronicles, and they would be lost. "
            "Restore into a new data folder or an empty database."
        )
    tables.rebuild_empty(manifest.migrations)
    models = tables.models_at(manifest.migrations)
    with ZipFile(source) as archive, tables.filling(models):
        for model in models:
            with archive.open(f"tables/{model._meta.db_table}.jsonl") as lines:
                tables.read_rows(model, lines)
    call_command("migrate", interactive=False, verbosity=0)
    return _restore_key(manifest.secret_key)


def _checked_manifest(source: Path) -> Manifest:
    try:
        with ZipFile(source) as archive:
            if damaged := archive.testzip():
                raise BadZipFile(damaged)
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
    except (BadZipFile, KeyError, msgspec.DecodeError, zlib.error) as error:
        raise BackupError(f"{source} is not a Duel Arcane backup, or is damaged.") from error
    if manifest.format != FORMAT or tables.known(manifest.migrations) != manifest.migrations:
        raise BackupError("This backup is from a later version of Duel Arcane. Upgrade first.")
    return manifest


def _is_in_use() -> bool:
    present = connection.introspection.table_names()
    return any(m._meta.db_table in present and m.objects.exists() for m in (User, Chronicle))


def _restore_key(key: str) -> bool:
    # Reading the key first makes its file, with the right permissions.
    if str(settings.SECRET_KEY) == key:
        return True
    if settings.SECRET_KEY_FILE:
        settings.SECRET_KEY_FILE.write_text(key)
    return bool(settings.SECRET_KEY_FILE)

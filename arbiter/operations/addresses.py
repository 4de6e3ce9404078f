"""The site's address, as `serve` leaves it for commands that run in another terminal."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection


def remember_address() -> None:
    with suppress(OSError):  # a full disk must not keep the site from starting
        _file().write_text(settings.SITE_URL)


def site_address() -> str:
    """SITE_URL if it is set, or else the address at which this database was last served."""
    if not settings.HAS_SITE_URL and connection.vendor == "sqlite":
        with suppress(OSError):
            return _file().read_text() or settings.SITE_URL
    return settings.SITE_URL


def _file() -> Path:
    return Path(f"{connection.settings_dict['NAME']}.address")

"""Reads environment variables, and finds the data folder without making it."""

import builtins
import os
from pathlib import Path

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured


class Env(environ.Env):  # type: ignore[misc]
    def str(self, name: builtins.str, default: builtins.str = "") -> builtins.str:
        """A variable exactly as written. django-environ would take "$X" for another's name."""
        return os.environ.get(name, default)

    def int(self, name: builtins.str, default: builtins.int) -> builtins.int:
        value = self.str(name).strip()
        if value and not (value.isdecimal() and int(value) > 0):
            raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value}")
        return int(value or default)


env = Env()

_package = Path(__file__).resolve().parent.parent
_is_checkout = (_package.parent / "manage.py").exists()
_usual_data = _package.parent / "data" if _is_checkout else platformdirs.user_data_dir("duelarcane")

# The folder that holds templates/ and static/. The wheel carries them inside the package.
ROOT = _package.parent if _is_checkout else _package / "bundled"
DATA_DIR = Path(env.str("DUELARCANE_DATA", "") or _usual_data).expanduser().resolve()
REDIS_URL: str = env.str("REDIS_URL", "")

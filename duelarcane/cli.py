"""The command line, behind both `manage.py` and the `duelarcane` command."""

import io
import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duelarcane.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Neither an ASCII locale nor output that Windows redirects can hold every name.
        sys.stdout.reconfigure(encoding="utf-8")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("duelarcane"))  # Django would give its own
        return
    try:
        settings.INSTALLED_APPS  # noqa: B018 (loads the settings, whose errors Django would hide)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(str(error))

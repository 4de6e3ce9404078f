"""Finding a Chromium for Playwright to drive."""

import os
import shutil
from typing import Any

from rig.services import NotInstalled


def chromium_options() -> dict[str, Any]:
    """The arguments for Playwright's `chromium.launch`."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        raise NotInstalled("Chromium is not on the PATH, and CHROMIUM does not name it")
    return {"executable_path": path, "args": ["--disable-quic"]}

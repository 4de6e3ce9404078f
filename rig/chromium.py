"""Finding a Chromium for Playwright to drive."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

from rig.services import NotInstalled


def launch_chromium(playwright: Playwright) -> Browser:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        raise NotInstalled("Chromium is not on the PATH, and CHROMIUM does not name it")
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])

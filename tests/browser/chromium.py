"""The system's Chromium, which can reach nothing but this computer."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The headless shell comes first, since it opens a page in a third of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATH = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
NO_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PATH, args=NO_TRAFFIC)
        yield browser
        browser.close()

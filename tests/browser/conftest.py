import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.needs import missing

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NO_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        missing("Chromium is not on PATH. Install it, or name it in CHROMIUM.")
    # Playwright runs an event loop in this thread, where the ORM would otherwise refuse to work.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path, args=NO_TRAFFIC)
        yield chromium
        chromium.close()

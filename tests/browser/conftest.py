import pytest

from tests.browser.chromium import PATH, chromium
from tests.needs import missing


@pytest.fixture(scope="module")
def browser():
    if not PATH:
        missing("Chromium is not on PATH. Install it, or name it in CHROMIUM.")
    # Playwright runs an event loop in this thread, where the ORM would otherwise refuse to work.
    with pytest.MonkeyPatch.context() as patch, chromium() as launched:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield launched

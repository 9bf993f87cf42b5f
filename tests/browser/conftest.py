import shutil

import pytest

from tests.browser.chromium import PATH, chromium
from tests.campaign.hosting.installation import Installation
from tests.needs import missing


@pytest.fixture(scope="module")
def browser():
    if not PATH:
        missing("Chromium is not on PATH. Install it, or name it in CHROMIUM.")
    # Playwright runs an event loop in this thread, where the ORM would otherwise refuse to work.
    with pytest.MonkeyPatch.context() as patch, chromium() as launched:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield launched


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("demo"))
    with site.start("--demo"):
        return site.data


@pytest.fixture
def site(demo_folder, tmp_path):
    """A stopped site with its own copy of the demo."""
    return Installation(shutil.copytree(demo_folder, tmp_path / "data"))


@pytest.fixture
def running(site):
    with site.start("--demo") as running:
        yield running

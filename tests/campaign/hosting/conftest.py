import shutil

import pytest

from tests.campaign.hosting.installation import Installation


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("migrated"))
    site.run("migrate")
    return site.data


@pytest.fixture
def new_site(tmp_path):
    # A referee's folders have spaces and worse in their names.
    return Installation(tmp_path / "Zoë's 100% #1 data")


@pytest.fixture
def site(new_site, migrated_folder):
    shutil.copytree(migrated_folder, new_site.data)
    return new_site

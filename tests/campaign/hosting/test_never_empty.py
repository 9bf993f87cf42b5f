"""Starting never puts an empty site in the place of a full one, or in another program's data."""

import shutil

import pytest

from tests.campaign.hosting.installation import dump

START = ("start", "--no-browser", "--port", 0)


@pytest.fixture
def played(site):
    with site.start() as running:
        running.read_until("Backed up to")
    return site


def refusal(site, *command):
    return site.run(*command, fails=True, patience=60)


@pytest.mark.parametrize("emptied", [False, True], ids=["deleted", "emptied"])
def test_a_lost_database_stops_the_start_and_the_newest_backup_is_offered(played, emptied):
    played.database.unlink()
    if emptied:
        played.database.touch()
    (backup,) = played.backups("daily")
    assert f"sickbay restore {backup.name}" in refusal(played, *START)
    assert "sickbay restore" in refusal(played, "import_campaign", __file__)
    assert "nothing to back up" in refusal(played, "backup")
    played.run("restore", backup.name)
    assert played.sql("SELECT username FROM auth_user") == [("referee",)]
    assert not played.backups("before-restore")


def test_with_no_backup_in_reach_an_empty_site_must_be_asked_for(played):
    played.database.unlink()
    shutil.rmtree(played.data / "backups")
    assert "sickbay start --new" in refusal(played, *START)
    with played.start("--new"):
        assert played.sql("SELECT username FROM auth_user") == [("referee",)]
    assert "already holds a site" in refusal(played, *START, "--new")


def test_another_programs_database_is_left_alone(site, tmp_path):
    backup = shutil.copy(site.database, tmp_path / "backup.sqlite3")
    site.database = tmp_path / "shop.sqlite3"
    site.env["DATABASE_URL"] = f"sqlite:///{site.database}"
    site.sql("CREATE TABLE shop_order (id)")
    before = dump(site.database)
    for command in (START, ["migrate"], ["restore", backup]):
        printed = refusal(site, *command)
        assert "shop_order" in printed and "DATABASE_URL" in printed
        assert dump(site.database) == before


def test_a_first_start_that_was_cut_short_is_finished(new_site):
    new_site.run("migrate", "auth")
    with new_site.start():
        assert new_site.sql("SELECT count(*) FROM campaign_campaign") == [(0,)]

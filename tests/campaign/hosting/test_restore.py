import shutil

import pytest
from django.core.management import CommandError

from campaign.hosting import sqlite
from campaign.hosting.restoring import restore
from tests.campaign.hosting.installation import Installation, dump, visitor


def test_backup_then_restore_then_compare_while_the_site_runs(site):
    with site.start("--demo") as running:
        site.run("backup")
        (backup,) = site.backups("manual")
        before = dump(site.database)
        site.sql("UPDATE campaign_character SET name = 'Mistake ' || id")
        mistaken = dump(site.database)
        assert mistaken != before

        assert backup.name in site.run("restore")
        printed = site.run("restore", backup.name)
        assert dump(site.database) == before
        (kept,) = site.backups("before-restore")
        assert dump(kept) == mistaken
        assert str(kept) in printed
        assert visitor().open(running.link).status == 200
    site.run("verify")


def test_an_older_backup_moves_to_a_new_computer_and_is_upgraded(site, tmp_path):
    site.sql("INSERT INTO auth_group (name) VALUES ('carried over')")
    site.run("migrate", "sessions", "zero")
    site.run("backup", tmp_path / "old.sqlite3")
    other = Installation(tmp_path / "other")
    other.run("restore", tmp_path / "old.sqlite3")
    assert ("carried over",) in other.sql("SELECT name FROM auth_group")
    assert other.sql("SELECT count(*) FROM django_session") == [(0,)]


def test_a_damaged_database_is_replaced_and_kept_as_it_was(site, tmp_path):
    good = shutil.copy(site.database, tmp_path / "good.sqlite3")
    site.database.write_bytes(wreck := b"Not a database. " * 100)
    site.run("restore", good)
    assert dump(site.database) == dump(good)
    (kept,) = site.data.glob("damaged-*.sqlite3")
    assert kept.read_bytes() == wreck


def test_a_missing_file_is_named(site):
    assert "There is no file lost.sqlite3" in site.run("restore", "lost.sqlite3", fails=True)


@pytest.fixture
def refusal(site, settings, monkeypatch, tmp_path):
    """Spoil a copy of the database, and check that restoring it changes nothing."""
    monkeypatch.setattr(sqlite, "database", lambda: site.database)
    settings.BACKUP_FOLDER = site.data / "backups"
    copy = Installation(shutil.copytree(site.data, tmp_path / "copy"))

    def refused(spoil):
        spoil(copy)
        before = site.database.read_bytes()
        with pytest.raises(CommandError, match="Nothing was changed") as error:
            restore(copy.database)
        assert site.database.read_bytes() == before
        assert not site.backups("before-restore")
        return str(error.value)

    return refused


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda good: b"", "not a Sickbay backup"),
        (lambda good: b'{"format": "sickbay"}' * 20, "no backup"),
        (lambda good: good[: len(good) // 2], "damaged"),
        (lambda good: good[:-8192] + b"\xff" * 8192, "damaged"),
    ],
    ids=["empty", "not a database", "cut short", "overwritten"],
)
def test_a_damaged_copy_is_refused(refusal, change, reason):
    assert reason in refusal(lambda c: c.database.write_bytes(change(c.database.read_bytes())))


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("DELETE FROM django_migrations WHERE app = 'campaign'", "not a Sickbay backup"),
        ("INSERT INTO django_migrations VALUES (NULL, 'campaign', '9999_later', '')", "newer"),
    ],
)
def test_another_programs_or_a_later_releases_copy_is_refused(refusal, statement, reason):
    assert reason in refusal(lambda copy: copy.sql(statement))

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import PurePosixPath, PureWindowsPath
from threading import Event

import pytest
from django.core.management import CommandError

from campaign.hosting import backups, sqlite
from campaign.hosting.restoring import restore
from tests.benchmarks.throwaway import Api, owners_token
from tests.campaign.hosting.installation import Installation, dump, query, visitor


def test_backup_then_restore_then_compare_while_the_site_runs(site):
    with site.start("--demo") as running:
        site.run("backup")
        (backup,) = site.backups("manual")
        before = dump(site.database)
        assert dump(backup) == before
        site.sql("UPDATE campaign_character SET name = 'Mistake ' || id")
        mistaken = dump(site.database)
        assert mistaken != before

        assert backup.name in site.run("restore")
        printed = site.run("restore", backup.name)
        # Only the revisions are new.
        for path in (site.database, backup):
            query(path, "UPDATE campaign_campaign SET revision = 0")
        assert dump(site.database) == dump(backup)
        (kept,) = site.backups("before-restore")
        assert dump(kept) == mistaken
        assert str(kept) in printed
        assert visitor().open(running.link).status == 200
    site.run("verify")


def test_every_hit_acknowledged_during_a_restore_is_in_the_database_or_the_copy(site):
    def keep_hitting():
        while not restored.is_set():
            note = f"hit {len(acknowledged)}"
            api.call(f"characters/{guy}/hits/", {"damage": "1D", "armour": 9, "note": note})
            acknowledged.append(note)

    acknowledged, restored = [], Event()
    with site.start() as running, ThreadPoolExecutor(1) as pool:
        api = Api(running, owners_token(site))
        campaign = api.call("campaigns/", {"name": "Spinward"})["id"]
        guy = api.call("characters/", {"campaign": campaign, "name": "Guy", "upp": "777777"})["id"]
        site.sql("CREATE TABLE ballast AS SELECT zeroblob(20000000)")
        site.run("backup")
        hitting = pool.submit(keep_hitting)
        try:
            site.run("restore", *site.backups("manual"))
        finally:
            restored.set()
        hitting.result()
    notes = "SELECT note FROM campaign_entry WHERE kind = 'hit' ORDER BY number"
    with closing(sqlite3.connect(*site.backups("before-restore"))) as copy:
        before = copy.execute(notes).fetchall()
    assert before
    assert [note for (note,) in before + site.sql(notes)] == acknowledged


@pytest.fixture
def good(site, settings, monkeypatch, tmp_path):
    """A backup, of a database that has changed since."""
    monkeypatch.setattr(sqlite, "database", lambda: site.database)
    settings.DATA_FOLDER, settings.BACKUP_FOLDER = site.data, site.data / "backups"
    backup = shutil.copy(site.database, tmp_path / "good.sqlite3")
    site.sql("INSERT INTO auth_group (name) VALUES ('since')")
    return backup


def test_no_write_slips_in_between_the_copy_and_the_overwrite(site, good, monkeypatch):
    def make_then_write(kind, make=backups.make):
        kept = make(kind)
        other = sqlite3.connect(site.database, timeout=0)
        with closing(other), suppress(sqlite3.OperationalError), other:
            slipped.append(other.execute("INSERT INTO auth_group (name) VALUES ('lost')"))
        return kept

    slipped, before = [], dump(site.database)
    monkeypatch.setattr(backups, "make", make_then_write)
    assert dump(restore(good)) == before
    assert dump(site.database) == dump(good)
    assert not slipped


def test_nothing_is_replaced_without_the_copy_or_the_lock(site, good, monkeypatch):
    before = dump(site.database)
    (site.data / "backups").write_text("A file, where the folder should be.")
    with pytest.raises(CommandError, match="No backup could be written"):
        restore(good)
    monkeypatch.setattr(sqlite, "PATIENCE", 0)
    with closing(sqlite3.connect(site.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(CommandError, match="kept the database locked"):
            restore(good)
    assert dump(site.database) == before


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.db"), "file:////nas/games/a%20b.db"),
        (PureWindowsPath(r"C:\games\#1.db"), "file:///C:/games/%231.db"),
        (PurePosixPath("/games/a?.db"), "file:///games/a%3F.db"),
    ],
)
def test_no_uri_names_a_host_which_sqlite_would_refuse(path, uri):
    assert sqlite.read_only_uri(path) == f"{uri}?mode=ro"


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
    settings.DATA_FOLDER, settings.BACKUP_FOLDER = site.data, site.data / "backups"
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

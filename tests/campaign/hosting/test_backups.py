import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from campaign.hosting import backups, sqlite
from campaign.hosting.backups import Kind
from tests.campaign.hosting.installation import dump


@pytest.fixture
def folder(site, settings, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite, "database", lambda: site.database)
    settings.BACKUP_FOLDER = tmp_path / "stick"
    settings.BACKUP_FOLDER.mkdir()
    return settings.BACKUP_FOLDER


def aged(folder, kind, **age):
    path = folder / f"sickbay-{datetime.now(UTC) - timedelta(**age):{backups.STAMP}}-{kind}.sqlite3"
    path.touch()
    return path


def test_a_copy_holds_what_is_committed_and_nothing_half_written(site, folder):
    with closing(sqlite3.connect(site.database)) as live:
        live.execute("INSERT INTO auth_group (name) VALUES ('committed')")
        live.commit()
        committed = dump(site.database)
        live.execute("INSERT INTO auth_group (name) VALUES ('half written')")
        copy = backups.make(Kind.MANUAL)
    assert dump(copy) == committed
    assert list(folder.iterdir()) == [copy]


def test_the_newest_of_each_kind_are_kept_and_other_files_left_alone(folder, settings):
    settings.BACKUPS_KEPT = 3
    daily = [aged(folder, Kind.DAILY, days=days) for days in range(2, 7)]
    others = [aged(folder, Kind.BEFORE_UPGRADE, days=99), folder / "sickbay-mine.sqlite3"]
    others[1].touch()
    newest = backups.make(Kind.DAILY)
    assert set(folder.iterdir()) == {newest, *daily[:2], *others}


def test_two_in_one_second_are_both_kept(folder):
    made = [backups.make(Kind.MANUAL) for _ in range(3)]
    assert [backup.path for backup in backups.listed()] == made[::-1]


def test_latest_is_the_newest_copys_date(folder):
    folder.rmdir()
    assert backups.latest() is None
    folder.mkdir()
    for name in ("2020-01-02-030405-daily", "2019-01-01-000000-manual", "2020-13-01-000000-daily"):
        (folder / f"sickbay-{name}.sqlite3").touch()
    assert backups.latest() == datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)


@pytest.mark.parametrize(("hours", "due"), [(23, False), (25, True), (-1000, True)])
def test_the_daily_copy_falls_due_after_a_day(folder, hours, due):
    aged(folder, Kind.DAILY, hours=hours)
    assert bool(backups.make_daily()) == due


def test_a_running_site_warns_once_while_the_folder_is_gone_then_goes_on_daily(folder):
    def a_day_passes():
        backups.listed()[0].path.replace(aged(folder, Kind.DAILY, days=1, hours=1))

    def wait(seconds):
        if finished := not between_looks:
            return finished
        between_looks.pop(0)()
        return False

    folder.rmdir()
    folder.touch()
    between_looks = [folder.touch, folder.unlink, folder.touch, a_day_passes]
    said = []
    backups.keep_making_daily(said.append, SimpleNamespace(wait=wait))
    assert [line.split()[0] for line in said] == ["Warning:", "Backed", "Backed"]
    assert len(backups.listed()) == 2


def test_a_damaged_database_never_pushes_out_a_good_copy(site, folder, settings):
    settings.BACKUPS_KEPT = 1
    good = backups.make(Kind.DAILY)
    site.database.write_bytes(site.database.read_bytes()[:20_000])
    with pytest.raises(CommandError, match="damaged"):
        backups.make(Kind.DAILY)
    assert list(folder.iterdir()) == [good]


def test_backup_writes_where_it_is_told_but_over_nothing(site, folder):
    named = folder / "mine.db"
    for place in (named, folder):
        call_command("backup", place, stdout=StringIO())
    assert dump(named) == dump(backups.listed()[0].path) == dump(site.database)
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", named)
    with pytest.raises(CommandError, match="There is no folder"):
        call_command("backup", f"{folder}/stick/")


def test_there_is_nothing_to_back_up_before_the_first_start(new_site):
    assert "nothing to back up" in new_site.run("backup", fails=True)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_postgresql_is_sent_to_its_own_tools(command, monkeypatch):
    monkeypatch.setattr(sqlite, "connection", SimpleNamespace(vendor="postgresql"))
    with pytest.raises(CommandError, match="pg_dump"):
        call_command(command)

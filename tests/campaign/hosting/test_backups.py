import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from campaign.hosting import backups, schedule, sqlite
from campaign.hosting.backups import Kind
from tests.campaign.hosting.installation import dump, query


@pytest.fixture
def folder(site, settings, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite, "database", lambda: site.database)
    settings.DATA_FOLDER = site.data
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
    assert backups.latest().made == datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("daily", "hourly", "due"),
    [
        (0.5, 9, None),
        (9, 0.5, None),
        (9, 1, Kind.HOURLY),
        (25, 0.5, Kind.DAILY),
        (-1000, 0.5, Kind.DAILY),
        (9, -1000, Kind.HOURLY),
    ],
)
def test_copies_fall_due_after_a_day_and_within_the_hour(folder, daily, hourly, due):
    aged(folder, Kind.DAILY, hours=daily)
    aged(folder, Kind.HOURLY, hours=hourly)
    assert schedule.due() is due


def run_site(*between_looks):
    """What a site says, when these things happen in turn and it is then stopped."""
    pending, said = list(between_looks), []

    def wait(seconds):
        pending.pop(0)()
        return not pending

    schedule.keep_backing_up(said.append, SimpleNamespace(wait=wait))
    return said


def an_hour_passes():
    for backup in reversed(backups.listed()):
        made = f"{backup.made - timedelta(hours=1):{backups.STAMP}}"
        backup.path.rename(backup.path.with_name(f"sickbay-{made}-{backup.kind}.sqlite3"))


def test_play_is_backed_up_each_hour_and_pushes_out_nothing_older(site, folder, settings):
    def an_hour_of_play():
        site.sql("INSERT INTO auth_group (name) VALUES (hex(randomblob(8)))")
        an_hour_passes()

    settings.BACKUPS_KEPT = 2
    aged(folder, Kind.DAILY, days=7)
    run_site(*[an_hour_of_play] * 5)
    *tonight, last_week = backups.listed()
    played = "SELECT count(*) FROM auth_group"
    assert [(each.kind, *query(each.path, played)[0]) for each in tonight] == [
        (Kind.STOPPED, 5),
        (Kind.HOURLY, 4),
        (Kind.HOURLY, 3),
        (Kind.DAILY, 0),
    ]
    assert last_week.kind is Kind.DAILY


def test_an_idle_site_makes_no_more_copies(folder):
    run_site(*[an_hour_passes] * 30)
    assert len(backups.listed()) == 1


def test_a_running_site_warns_once_while_no_folder_can_be_written_then_goes_on(site, folder):
    folder.rmdir()
    (own := site.data / "backups").touch()
    said = run_site(own.touch, folder.mkdir, own.touch)
    assert [line.split()[0] for line in said] == ["Warning:", "Backed"]


def test_copies_made_while_the_stick_was_out_push_none_off_it(site, folder, settings):
    settings.BACKUPS_KEPT = 2
    on_the_stick = backups.make(Kind.MANUAL)
    away = folder.rename(folder.with_name("away"))
    meanwhile = [backups.make(Kind.MANUAL) for _ in range(2)]
    away.rename(folder)
    newest = backups.make(Kind.MANUAL)
    assert {each.path for each in backups.listed()} == {on_the_stick, *meanwhile, newest}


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
    with pytest.raises(CommandError, match="No backup could be written"):
        call_command("backup", f"{folder}/stick/mine.sqlite3")
    assert not (folder / "stick").exists()


def test_there_is_nothing_to_back_up_before_the_first_start(new_site):
    assert "nothing to back up" in new_site.run("backup", fails=True)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_postgresql_is_sent_to_its_own_tools(command, monkeypatch):
    monkeypatch.setattr(sqlite, "connection", SimpleNamespace(vendor="postgresql"))
    with pytest.raises(CommandError, match="pg_dump"):
        call_command(command)

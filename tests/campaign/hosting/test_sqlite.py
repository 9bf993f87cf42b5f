"""Writes reach the disk, and no checkpoint runs beside one."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from campaign.hosting import sqlite, wal


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("pragma", "value"), [("fullfsync", 1), ("synchronous", 2)])
def test_every_connection_waits_for_the_disk(db, tmp_path, pragma, value):
    with connection.cursor() as cursor, sqlite.writing(tmp_path / "copy") as own:
        assert [each.execute(f"PRAGMA {pragma}").fetchone() for each in (cursor, own)] == [
            (value,)
        ] * 2


def test_the_sites_connections_make_no_checkpoint_of_their_own(site):
    asking = "print(connection.cursor().execute('PRAGMA wal_autocheckpoint').fetchone())"
    assert "(0,)" in site.run("shell", "-c", f"from django.db import connection; {asking}")


@pytest.fixture
def writer(site, monkeypatch):
    """A connection that has left the log long."""
    monkeypatch.setattr(sqlite, "database", lambda: site.database)
    monkeypatch.setattr(sqlite, "in_use", lambda: True)
    with sqlite.writing(site.database) as opened:
        opened.executescript("CREATE TABLE ballast AS SELECT zeroblob(5000000)")
        yield opened


def test_a_long_log_is_moved_after_a_write_and_then_shrinks(site, writer, rf, settings):
    respond = wal.checkpoints(lambda request: None)
    respond(rf.get("/"))
    assert site.database.stat().st_size < 5_000_000
    respond(rf.post("/"))
    assert site.database.stat().st_size > 5_000_000
    writer.executescript("CREATE TABLE next (id)")
    assert site.data.joinpath("sickbay.sqlite3-wal").stat().st_size <= settings.SQLITE_LOG_BYTES


def test_no_checkpoint_begins_during_a_write(site, writer):
    writer.execute("BEGIN IMMEDIATE")
    wal.checkpoint()
    assert site.database.stat().st_size < 5_000_000


def test_no_write_begins_during_a_checkpoint(site, writer, monkeypatch):
    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(site.database, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    refusals.append(error.sqlite_errorname)

    @contextmanager
    def traced(path, writing=sqlite.writing):
        with writing(path) as opened:
            opened.set_trace_callback(try_to_write)
            yield opened

    refusals = []
    monkeypatch.setattr(sqlite, "writing", traced)
    wal.checkpoint()
    assert refusals == ["SQLITE_BUSY"]

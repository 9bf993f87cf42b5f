"""Copying a SQLite file safely while others write to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection


class Damaged(Exception):
    """The file is not a sound SQLite database."""


def in_use() -> bool:
    return connection.vendor == "sqlite"


def database() -> Path:
    if not in_use():
        raise CommandError(
            "This site's data is in PostgreSQL, which has its own tools for this: pg_dump and "
            "pg_restore. See docs/hosting.md."
        )
    return Path(connection.settings_dict["NAME"])


def snapshot(source: Path, copy: Path) -> None:
    """Write `source` as of one moment to a single private file, and check it."""
    copy.touch(mode=0o600)
    try:
        overwrite(copy, source)
        with closing(sqlite3.connect(copy)) as opened:
            opened.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = opened.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        # A full disk or a lock says nothing about the file.
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(str(error)) from None
        raise
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def overwrite(target: Path, source: Path) -> None:
    """One transaction at each end, so that nobody sees half of a write or half of the copy."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as old,
        closing(sqlite3.connect(target)) as new,
    ):
        old.backup(new)


def migrations_in(path: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(path)) as opened:
        try:
            return set(opened.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.OperationalError:
            return set()

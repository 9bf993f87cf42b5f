"""Putting a backup in the database's place. Nothing is touched until the backup proves sound."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError

from campaign.hosting import backups, carrying, disk, identity, sqlite, upgrade


def restore(backup: Path) -> Path | None:
    """Put a backup in place, and return where the replaced database is kept, if there was one."""
    database = sqlite.database()
    try:
        with TemporaryDirectory(prefix=".restore-", dir=settings.DATA_FOLDER) as folder:
            checked = Path(folder, "checked.sqlite3")
            _check(backup, checked)
            return _replace(database, checked, backup)
    except (OSError, sqlite3.Error) as error:
        reason = disk.problem(error) or f"Nothing was changed: {error}."
        raise CommandError(f"{backup} was not restored. {reason}") from None


def _check(backup: Path, checked: Path) -> None:
    try:
        sqlite.snapshot(backup, checked)
    except sqlite.Damaged as error:
        problem = f"is damaged, or is no backup ({error})"
    else:
        applied = sqlite.migrations_in(checked)
        if upgrade.is_newer(applied):
            problem = "was made by a newer Sickbay"
        elif not any(app == upgrade.APP for app, _ in applied):
            problem = "is not a Sickbay backup"
        else:
            return
    raise CommandError(f"{backup} {problem}. Nothing was changed.")


def _replace(database: Path, checked: Path, backup: Path) -> Path | None:
    kept = None

    def keep() -> None:
        nonlocal kept
        kept = backups.make(backups.Kind.BEFORE_RESTORE)
        carrying.carry_access(kept, checked)
        carrying.renew_revisions(checked)

    if database.exists():
        try:
            sqlite.check(database)
        except sqlite.Damaged:
            kept = _set_aside(database)
        else:
            if tables := sqlite.tables_in(database):
                identity.refuse_foreign(tables)
                sqlite.overwrite(database, checked, first=keep)
                return kept
    # With the database gone, the newest backup is the last word on who may get in.
    ours = any(backup.samefile(each.path) for each in backups.listed())
    if ours and (newest := backups.newest_with_a_site()):
        with suppress(sqlite.Damaged, sqlite3.DatabaseError):
            carrying.carry_access(newest.path, checked)
    carrying.renew_revisions(checked)
    sqlite.overwrite(database, checked)
    return kept


def _set_aside(database: Path) -> Path:
    """A damaged file is kept byte for byte, with its log, in case something can be saved."""
    kept = database.with_name(f"damaged-{datetime.now(UTC):{backups.STAMP}}.sqlite3")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    return kept

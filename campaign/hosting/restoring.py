"""Putting a backup in the database's place. Nothing is touched until the backup proves sound."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError

from campaign.hosting import backups, sqlite, upgrade


def restore(backup: Path) -> Path | None:
    """Returns where the replaced database is kept, if there was one."""
    database = sqlite.database()
    try:
        with TemporaryDirectory(prefix=".restore-", dir=settings.DATA_FOLDER) as folder:
            checked = Path(folder, "checked.sqlite3")
            _check(backup, checked)
            kept = _keep(database)
            sqlite.overwrite(database, checked)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{backup} was not restored: {error}.") from None
    return kept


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


def _keep(database: Path) -> Path | None:
    if not database.exists():
        return None
    try:
        return backups.make(backups.Kind.BEFORE_RESTORE)
    except backups.DamagedDatabase:
        return _set_aside(database)


def _set_aside(database: Path) -> Path:
    """A damaged file is kept byte for byte, with its log, in case something can be saved."""
    kept = database.with_name(f"damaged-{datetime.now(UTC):{backups.STAMP}}.sqlite3")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    return kept

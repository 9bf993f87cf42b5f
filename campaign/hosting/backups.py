"""Dated copies of the database. Each file's name is the only record of its time and kind."""

import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError

from campaign.hosting import sqlite

STAMP = "%Y-%m-%d-%H%M%S"


class Kind(StrEnum):
    """Why a backup was made. Each kind is pruned apart, so hourly ones push out no others."""

    HOURLY = "hourly"
    STOPPED = "stopped"
    DAILY = "daily"
    MANUAL = "manual"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


NAME = re.compile(rf"sickbay-([0-9-]{{17}})-({'|'.join(Kind)})\.sqlite3")


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    kind: Kind
    path: Path


def folders() -> list[Path]:
    """The folder that was chosen for backups, and then the data folder's own."""
    return list(dict.fromkeys([settings.BACKUP_FOLDER, settings.DATA_FOLDER / "backups"]))


def listed() -> list[Backup]:
    """Our backups, newest first. Other files in the folders are not ours to count or delete."""
    found = []
    for folder in folders():
        with suppress(OSError):
            for path in folder.iterdir():
                if match := NAME.fullmatch(path.name):
                    with suppress(ValueError):
                        made = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
                        found.append(Backup(made, Kind(match[2]), path))
    return sorted(found, reverse=True)


def latest() -> Backup | None:
    return next(iter(listed()), None)


def newest_with_a_site() -> Backup | None:
    return next((backup for backup in listed() if sqlite.has_accounts(backup.path)), None)


def make(kind: Kind) -> Path:
    """Back up to the chosen folder or, if that fails, to the data folder."""
    *chosen, own = folders()
    # A chosen folder is never created, since it may be on a stick that is not plugged in.
    for folder in chosen:
        with suppress(CommandError):
            return _make_in(folder, kind)
    with suppress(OSError):
        own.mkdir(mode=0o700)
    return _make_in(own, kind)


def report(path: Path) -> str:
    """Say where a backup went, with a warning if that was not the chosen folder."""
    chosen = settings.BACKUP_FOLDER
    if path.parent == chosen:
        return f"Backed up to {path}"
    why = "cannot be written to" if chosen.exists() else "is not there. Plug it in, or make it"
    return f"Backed up to {path}\nWarning: your backup folder {chosen} {why}."


def _make_in(folder: Path, kind: Kind) -> Path:
    path = free_name(folder, kind)
    copy_to(path)
    alike = [backup.path for backup in listed() if backup.kind is kind]
    older = [each for each in alike if each.parent == folder and each != path]
    for stale in older[max(settings.BACKUPS_KEPT - 1, 0) :]:
        with suppress(OSError):
            stale.unlink()
    return path


def copy_to(path: Path) -> None:
    """Copy the database. The copy gets its name only once it is whole and checked."""
    source = sqlite.database()
    try:
        if not source.exists() or not sqlite.tables_in(source):
            raise CommandError(f"There is nothing to back up: {source} is missing or empty.")
        with TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
            partial = Path(folder, path.name)
            sqlite.snapshot(source, partial)
            partial.replace(path)
    except sqlite.Damaged as error:
        raise DamagedDatabase(source, error) from None
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise CommandError(f"No backup could be written in {path.parent}: {reason}.") from None


class DamagedDatabase(CommandError):
    def __init__(self, path: Path, reason: Exception) -> None:
        super().__init__(
            f"The database {path} is damaged ({reason}). "
            "Run `sickbay restore` to see the backups that can replace it."
        )


def free_name(folder: Path, kind: Kind) -> Path:
    """A path for a new backup, dated with the first second that no other backup has."""
    made = datetime.now(UTC)
    while any(any(each.glob(f"sickbay-{made:{STAMP}}-*")) for each in (folder, *folders())):
        made += timedelta(seconds=1)
    return folder / f"sickbay-{made:{STAMP}}-{kind}.sqlite3"

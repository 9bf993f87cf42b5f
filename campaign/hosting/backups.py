"""Dated copies of the database. The folder is the only record: each file's name says it all."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from django.conf import settings
from django.core.management.base import CommandError

from campaign.hosting import sqlite

STAMP = "%Y-%m-%d-%H%M%S"
SECONDS_BETWEEN_LOOKS = 600


class Kind(StrEnum):
    """Each kind is counted apart, so that daily copies never push out the others."""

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


def listed() -> list[Backup]:
    """Newest first. Other files in the folder are not ours to count or delete."""
    found = []
    with suppress(OSError):
        for path in settings.BACKUP_FOLDER.iterdir():
            if match := NAME.fullmatch(path.name):
                with suppress(ValueError):
                    made = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
                    found.append(Backup(made, Kind(match[2]), path))
    return sorted(found, reverse=True)


def latest() -> datetime | None:
    return next((backup.made for backup in listed()), None)


def make(kind: Kind) -> Path:
    path = free_name(settings.BACKUP_FOLDER, kind)
    copy_to(path)
    older = [backup.path for backup in listed() if backup.kind is kind and backup.path != path]
    for stale in older[max(settings.BACKUPS_KEPT - 1, 0) :]:
        with suppress(OSError):
            stale.unlink()
    return path


def copy_to(path: Path) -> None:
    """The copy gets its name only once it is whole and checked."""
    source = sqlite.database()
    if not source.exists():
        raise CommandError(f"There is nothing to back up: {source} does not exist yet.")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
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


def make_daily() -> Path | None:
    # A copy dated in the future, by a clock that was wrong, must not put off the next one.
    now = datetime.now(UTC)
    if any(abs(now - backup.made) < timedelta(days=1) for backup in listed()):
        return None
    return make(Kind.DAILY)


def keep_making_daily(say: Callable[[str], None], stop: Event) -> None:
    """Looks at the date often, since a laptop's timers stand still while it sleeps."""
    last_problem = ""
    while True:
        try:
            if path := make_daily():
                say(f"Backed up to {path}")
            last_problem = ""
        except CommandError as error:
            if str(error) != last_problem:
                say(f"Warning: the daily backup failed, and will be tried again. {error}")
            last_problem = str(error)
        if stop.wait(SECONDS_BETWEEN_LOOKS):
            return


def free_name(folder: Path, kind: Kind) -> Path:
    made = datetime.now(UTC)
    while any(folder.glob(f"sickbay-{made:{STAMP}}-*")):
        made += timedelta(seconds=1)
    return folder / f"sickbay-{made:{STAMP}}-{kind}.sqlite3"

"""Moving SQLite's log into its database, only while nobody can write.

SQLite's own checkpoints run beside writes. Before 3.51.3, a write that restarts the log just as one
begins can be lost (sqlite.org/wal.html#walresetbug). So the settings turn them off.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaign.hosting import sqlite


def checkpoint() -> None:
    """Move the log into the database. If that is locked or full, nothing is lost by waiting."""
    database = sqlite.database()
    with (
        suppress(sqlite3.Error),
        sqlite.writing(database) as lock,
        sqlite.writing(database) as mover,
    ):
        lock.execute("BEGIN IMMEDIATE")
        mover.execute("PRAGMA wal_checkpoint(PASSIVE)")


def checkpoints(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that makes a checkpoint after a write has left the log long."""

    def shortened(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.method not in ("GET", "HEAD") and sqlite.in_use():
            with suppress(FileNotFoundError):
                if Path(f"{sqlite.database()}-wal").stat().st_size > settings.SQLITE_LOG_BYTES:
                    checkpoint()
        return response

    return shortened

"""Knowing when the data cannot be written, and saying where."""

import errno
import os
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from django.conf import settings

from campaign.hosting import sqlite

NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT, errno.EROFS)
SQLITE_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
# Disk full, an I/O error, and a read-only server.
POSTGRESQL_CANNOT_WRITE = ("53100", "58030", "25006")
# More than one hit adds to SQLite's log.
HEADROOM = 256 * 1024


def problem(error: BaseException | None, *, public: bool = False) -> str:
    """Explain a failed write, or return "" for any other error. `public` leaves out paths."""
    while error:
        if place := _unwritable_place(error):
            return _explain("the server's storage" if public else place, error)
        error = error.__cause__
    return ""


def lack_of_room(*, public: bool = False) -> str:
    """Test for room by writing a file a little longer than SQLite's. Return any problem."""
    if not sqlite.in_use() or not (database := sqlite.database()).is_file():
        return ""
    try:
        if not os.access(database, os.W_OK):
            raise OSError(errno.EROFS, "The database is read-only")
        files = (database, Path(f"{database}-wal"))
        with TemporaryFile(dir=database.parent) as scratch:
            scratch.seek(max(file.stat().st_size for file in files if file.exists()))
            scratch.write(bytes(HEADROOM))
    except OSError as error:
        return _explain("the server's storage" if public else database.parent, error)
    return ""


def _unwritable_place(error: BaseException) -> object:
    if getattr(error, "sqlite_errorname", "").startswith(SQLITE_CANNOT_WRITE):
        return sqlite.database().parent
    if getattr(error, "sqlstate", None) in POSTGRESQL_CANNOT_WRITE:
        return "PostgreSQL"
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return error.filename or f"{settings.DATA_FOLDER} or {gettempdir()}"
    return None


def _explain(place: object, error: BaseException) -> str:
    reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
    return (
        f"The data could not be written to {place} ({reason}). The disk may be full or read-only. "
        "Everything saved before is safe. Make room, then try again."
    )

"""Making sure that a database is this site's, and neither another program's nor an empty one."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError
from django.db import connection

from campaign.hosting import backups, sqlite
from campaign.models import RuleSet


def must_be_ours(**signal: Any) -> None:
    """Refuse to migrate another program's database."""
    tables = connection.introspection.table_names()
    refuse_foreign(tables, has_accounts=_has_accounts(tables))


def refuse_foreign(tables: Collection[str], has_accounts: bool = False) -> None:
    """Refuse another program's tables, but not those that our own unfinished first start left."""
    if RuleSet._meta.db_table in tables:
        return
    ours = {"django_migrations", *connection.introspection.django_table_names()}
    if foreign := sorted(tables if has_accounts else set(tables) - ours):
        raise CommandError(
            f"This database holds another program's tables, such as {foreign[0]}, so nothing was "
            "changed. Unset DATABASE_URL, or give Sickbay an empty database of its own."
        )


def must_not_be_lost(started_before: bool, *, new: bool = False) -> None:
    """Refuse to start on an empty database where there was a site, unless a new one is wanted."""
    must_be_ours()
    if _has_accounts(connection.introspection.table_names()):
        if new:
            raise CommandError("--new: this database already holds a site. Leave the option out.")
        return
    backup = backups.newest_with_a_site() if sqlite.in_use() else None
    if new or not (backup or started_before):
        return
    if backup:
        advice = (
            f"The newest backup was made at {backup.made:%H:%M} UTC on {backup.made:%Y-%m-%d}. "
            f"To put it back: sickbay restore {backup.path.name}"
        )
    else:
        advice = "Check DATABASE_URL, if you use it, or plug in your backups and start again."
    place = sqlite.database() if sqlite.in_use() else "the PostgreSQL database"
    raise CommandError(
        f"There was a site in {settings.DATA_FOLDER}, but {place} is missing or empty.\n{advice}\n"
        "To begin an empty site instead: sickbay start --new"
    )


def _has_accounts(tables: Collection[str]) -> bool:
    return User._meta.db_table in tables and User.objects.exists()

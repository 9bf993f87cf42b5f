from functools import partial
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from campaign.access.links import account_named
from campaign.hosting import identity, server
from campaign.hosting.upgrade import upgrade
from campaign.management.importing import all_or_nothing, contents, show_progress
from campaign.services.people import accounts
from campaign.services.setup import imports
from campaign.transfer import limits
from rules.errors import quoted


class Command(BaseCommand):
    help = "Make a new campaign from a file that export_campaign wrote."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", help="default: the name in the file")
        parser.add_argument("--referee", metavar="USERNAME", help="default: the site's owner")

    def handle(self, *args: Any, file: Path, name: str | None, **options: Any) -> None:
        with all_or_nothing(options={"name": "--name"}):
            content = contents(file, limits.LARGEST_CAMPAIGN)
            upgrade(self.stdout.write, partial(identity.must_not_be_lost, server.has_started()))
            with transaction.atomic():
                referee = _referee(options["referee"])
                _, done = imports.add_campaign(content, referee, name or "", show_progress)
        self.stdout.write(done)


def _referee(username: str | None) -> User:
    if not username:
        return accounts.owner()
    if user := account_named(username):
        return user
    raise CommandError(f"No account is called {quoted(username)}.")

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.access.links import account_named
from campaign.hosting import server
from campaign.hosting.upgrade import must_be_ready
from campaign.services.people import accounts
from rules import BadInput


class Command(BaseCommand):
    help = "Prints a link that signs you in once, within the hour. The site must be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="Default: the site's owner.")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        must_be_ready()
        user = account_named(username) if username else accounts.owner()
        if not user:
            raise CommandError(f"There is no account called {username!r}.")
        try:
            link = server.last_address() + accounts.sign_in_path(user)
        except BadInput as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"Open this to sign in as {user}:\n{link}")

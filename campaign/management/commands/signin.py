from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from campaign.hosting import server
from campaign.hosting.upgrade import must_be_ready
from campaign.services import accounts


class Command(BaseCommand):
    help = "Prints a link that signs you in once, within the hour. The site must be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="Default: the site's owner.")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        must_be_ready()
        named = User.objects.filter(username=username, is_active=True)
        user = named.first() if username else accounts.owner()
        if not user:
            raise CommandError(f"There is no account called {username!r}.")
        self.stdout.write(f"Open this to sign in as {user}:")
        self.stdout.write(server.last_address() + accounts.sign_in_path(user))

from contextlib import suppress
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.management.importing import campaign_called, show_progress
from campaign.services.setup.exports import save_campaign


class Command(BaseCommand):
    help = "Write a whole campaign, with its secrets and without credentials, as one JSON file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: standard output")
        parser.add_argument("--campaign", metavar="NAME", help="needed if there are several")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        campaign = campaign_called(options["campaign"])
        # A slow pipe or disk must not hold the campaign's lock.
        with TemporaryFile() as saved:
            save_campaign(campaign, saved, show_progress)
            saved.seek(0)
            if file:
                _copy(saved, file)
                self.stdout.write(f"Exported {campaign} to {file}")
            else:
                for line in saved:
                    self.stdout.write(line.decode())


def _copy(saved: IO[bytes], path: Path) -> None:
    try:
        with path.open("xb") as file:
            copyfileobj(saved, file)
    except FileExistsError:
        raise CommandError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        # Half a file would pass for an export, and stand in the way of the next try.
        with suppress(OSError):
            path.unlink()
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None

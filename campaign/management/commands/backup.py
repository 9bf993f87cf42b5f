from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting import backups


class Command(BaseCommand):
    help = "Make a checked copy of the database. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="where to write it (default: the backup folder)"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None:
            self.stdout.write(backups.report(backups.make(backups.Kind.MANUAL)))
            return
        if file.is_dir():
            file = backups.free_name(file, backups.Kind.MANUAL)
        elif file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        elif not file.suffix:
            # Such as a memory stick that is not plugged in.
            raise CommandError(f"There is no folder {file}. A file's name should end in .sqlite3.")
        backups.copy_to(file)
        self.stdout.write(f"Backed up to {file}")

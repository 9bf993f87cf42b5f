"""What `import_characters` and `import_gear` share."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.transfer import limits
from campaign.transfer.reading import Source
from campaign.transfer.rows import Reading


def contents(path: Path, largest: int) -> bytes:
    """One byte past the limit is enough for the file to be refused."""
    try:
        with path.open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None


class ImportCommand(BaseCommand):
    requires_system_checks = []
    read: Callable[[list[Source]], Reading]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        reading = self.read([Source(f.name, contents(f, limits.LARGEST_FILE)) for f in files])
        if reading.problems:
            raise CommandError("\n".join(reading.problems))
        for note in reading.notes:
            self.stderr.write(note)

        def strip(x):
            if isinstance(x, dict):
                return {k: strip(v) for k, v in x.items() if k != "where"}
            return [strip(v) for v in x] if isinstance(x, list | tuple) else x

        self.stdout.write(json.dumps([strip(asdict(row)) for row in reading.rows]))

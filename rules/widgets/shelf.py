"""The folder where the table editor keeps its files."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rules.systems.saved import LARGEST

DRAFT = ".sickbay-draft"
LAST_EDITS = "Your last edits"


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def contents(self) -> dict[str, bytes]:
        """The draft and each saved file, by the name to offer it under."""
        paths = {path.name: path for path in sorted(self.folder.glob("*.json"))}
        found = {}
        for name, path in ({LAST_EDITS: self.folder / DRAFT} | paths).items():
            with suppress(OSError), path.open("rb") as file:
                found[name] = file.read(LARGEST + 1)
        return found

    def keep_draft(self, content: str) -> None:
        # A folder that cannot be written to should not stop the editing. Saving reports it.
        with suppress(OSError):
            (self.folder / DRAFT).write_bytes(content.encode())

    def save(self, name: str, content: str) -> Path:
        """Save a file, with a number added if a different one has its name."""
        stem = re.sub(r"\W+", "-", name.lower()).strip("-") or "rule-set"
        paths = (self.folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
        path = next(p for p in paths if not p.exists() or p.read_bytes() == content.encode())
        path.write_bytes(content.encode())
        return path

"""Telling whoever waits how far an import or an export has got through the history."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Entry = TypeVar("Entry")
# Called with how many entries are done, and how many there are.
Progress = Callable[[int, int], None]
EVERY = 1000


def reported(entries: Iterable[Entry], count: int, progress: Progress | None) -> Iterator[Entry]:
    for done, entry in enumerate(entries, 1):
        yield entry
        if progress and count > EVERY and (done % EVERY == 0 or done == count):
            progress(done, count)

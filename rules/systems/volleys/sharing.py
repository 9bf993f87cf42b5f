"""Pauses for long loops, which would keep a server's other threads waiting 5 ms at a time."""

from collections.abc import Iterable, Iterator
from time import perf_counter, sleep
from typing import TypeVar

SECONDS = 0.0003

Item = TypeVar("Item")


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, with pauses in which other requests can go ahead."""
    due = perf_counter() + SECONDS
    for item in items:
        yield item
        if perf_counter() > due:
            sleep(0)
            due = perf_counter() + SECONDS

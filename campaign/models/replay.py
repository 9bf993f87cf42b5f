"""Health, rebuilt from the history."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaign.models import Character
from campaign.models.history import read_event
from rules.recovery.health import Health


def course(character: Character, *where: Q, **which: Any) -> Iterator[tuple[int, Health]]:
    """The time of each change that counts, and the health after it."""
    entries = character.entries.live().filter(*where, change__isnull=False, **which)
    changes = entries.order_by("number").values_list("number", "time", "change")
    health = Health()
    for number, time, change in changes.iterator():
        health = read_event(change).apply(health, number, time)
        yield time, health


def health_of(character: Character, *where: Q, **which: Any) -> Health:
    """With `time__lte` or `number__lt`, as it was then: empty if the character had not joined."""
    last = deque(course(character, *where, **which), maxlen=1)
    return last[0][1] if last else Health()

"""Health, rebuilt from the history: its live events, applied in the order of the story."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from campaign.models import FOLLOWING, Character, Checkpoint, Entry
from campaign.models.history import as_json, read_health
from rules.recovery.health import Health

_NEEDED = ("character", "number", "position", "time", "kind", "change", "corrections")


class Change(NamedTuple):
    """An entry that changes a character's health, and the health that it leaves."""

    entry: Entry
    health: Health


def course(character: Character, *where: Q, start: Health | None = None) -> Iterator[Change]:
    """Replay a character's live entries that match `where`, from the health at their `start`."""
    entries = character.entries.live().filter(*where, change__isnull=False).as_played()
    return played(entries.only(*_NEEDED).iterator(), start or Health())


def played(entries: Iterable[Entry], health: Health) -> Iterator[Change]:
    """Apply one character's entries in turn to the health that the first of them met."""
    for entry in entries:
        if event := entry.event:
            health = event.apply(health, entry.number, entry.time)
            yield Change(entry, health)


def health_before(character: Character, position: int) -> Health:
    return _from_checkpoint(character, Q(position__lt=position))


def health_met_by(hit: Entry, target: Character) -> Health:
    """A target's health just before a hit, and after any earlier hit of the same attack."""
    same_attack = Q(position=hit.position, number__lt=hit.number)
    health = health_before(target, hit.position)
    return _last(course(target, same_attack, start=health), health)


def health_at(character: Character, time: int) -> Health:
    """A character's health at a minute. It is empty if they had not yet joined."""
    return _from_checkpoint(character, Q(time__lte=time))


def checkpoints(changes: Iterable[Change]) -> Iterator[Checkpoint]:
    """A checkpoint for each position among one character's changes that has a recovery."""
    for position, group in groupby(changes, lambda change: change.entry.position):
        together = list(group)
        if any(change.entry.kind in FOLLOWING for change in together):
            last, health = together[-1]
            assert last.character_id
            yield Checkpoint(
                character_id=last.character_id,
                position=position,
                time=last.time,
                cache=as_json(health),
            )


def _from_checkpoint(character: Character, limit: Q) -> Health:
    """Replay a character's entries from the last checkpoint within `limit`."""
    saved = character.checkpoints.filter(limit).last()
    health = read_health(saved.cache) if saved else Health()
    between = Q(position__gt=saved.position if saved else 0)
    # The next checkpoint bounds the search, however much has happened since.
    if beyond := character.checkpoints.filter(between).first():
        between &= Q(position__lte=beyond.position)
    return _last(course(character, limit, between, start=health), health)


def _last(changes: Iterable[Change], otherwise: Health) -> Health:
    last = deque(changes, maxlen=1)
    return last[0].health if last else otherwise

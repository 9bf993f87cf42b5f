"""The changes that hindsight would make to one character's record, and saving them."""

from dataclasses import dataclass, field
from typing import Any

from campaign.models import Character, Checkpoint, Entry
from campaign.models.characters import CACHE_FIELDS
from campaign.models.facts import Facts
from campaign.models.replay import Change, checkpoints
from campaign.services.ledger import next_number
from rules.recovery.health import Health


@dataclass
class Rewrite:
    """What would become of a record from `position` on. Nothing is stored until `save`.

    From the position where it `rejoins` its stored course, if it does, nothing changes. It is
    `secret` if describing it could give away something that only the referee knows.
    """

    character: Character
    position: int
    health: Health
    rejoins: int | None = None
    secret: bool = False
    changes: list[Change] = field(default_factory=list)
    needless: list[Entry] = field(default_factory=list)
    brought_back: list[Entry] = field(default_factory=list)
    corrections: dict[Entry, dict[str, Any]] = field(default_factory=dict)
    superseded: list[Entry] = field(default_factory=list)
    new_recoveries: list[Entry] = field(default_factory=list)

    def as_facts(self, lines: list[str]) -> Facts:
        """The lines that describe it, as its cause stores them."""
        return Facts(secret_changes=lines) if self.secret else Facts(changes=lines)

    def save(self, cause: Entry) -> None:
        """Store it. `cause` is the void, or the entry dated in the past."""
        character, gone = self.character, self.needless + self.superseded
        Entry.objects.filter(pk__in=[each.pk for each in gone]).update(voided=True)
        Entry.objects.filter(pk__in=[each.pk for each in self.brought_back]).update(voided=False)
        for entry, correction in self.corrections.items():
            entry.corrections = [correction | {"by": cause.number}, *entry.corrections]
        Entry.objects.bulk_update(self.corrections, ["corrections"])
        for number, entry in enumerate(self.new_recoveries, next_number(cause.campaign)):
            entry.number = number
        Entry.objects.bulk_create(self.new_recoveries)
        stale = character.checkpoints.filter(position__gte=self.position)
        (stale.filter(position__lt=self.rejoins) if self.rejoins else stale).delete()
        Checkpoint.objects.bulk_create(checkpoints(self.changes))
        character.health = self.health
        character.save(update_fields=CACHE_FIELDS)

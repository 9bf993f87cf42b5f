"""The history only grows. An entry's one later change is to learn what voided it."""

import json

import msgspec
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.models.limits import LONGEST_NAME, LONGEST_NOTE, among, in_range
from rules.calendar import LAST_MINUTE, ImperialDate
from rules.recovery.events import AnyEvent


class Kind(models.TextChoices):
    CREATED = "created", "Joined"
    CHANGED = "changed", "UPP changed"
    HIT = "hit"
    MISS = "miss"
    HARM = "harm", "Harmed"
    HEAL = "heal", "Healed"
    RECOVERY = "recovery"
    FIRST_AID = "first_aid", "First aid"
    HOSPITAL = "hospital", "Hospital care"
    REVIVE = "revive", "Revived"
    DEATH = "death", "Died"
    REST = "rest"
    LASTING = "lasting", "Lasting injury"
    LIFTED = "lifted", "Injury lifted"
    RELOAD = "reload"
    ROUND = "round"
    FIGHT_END = "fight_end", "Fight ended"
    CLOCK = "clock"
    VOID = "void", "Undo"


ATTACKS = (Kind.HIT, Kind.MISS)
# What cannot be voided, and why.
FINAL = {
    Kind.VOID: "An undo cannot be undone. Record the entry again.",
    Kind.CREATED: "A character's first entry cannot be undone. Delete or archive the character.",
    Kind.RECOVERY: "A recovery follows from the clock. Undo the move of the clock, or the hit.",
}


class EntryQuerySet(models.QuerySet["Entry"]):
    def live(self) -> "EntryQuerySet":
        """The entries that count: neither voided nor voids."""
        return self.filter(voided=False).exclude(kind=Kind.VOID)

    def as_played(self) -> "EntryQuerySet":
        """Oldest first. A tie that was settled later keeps the place of its attack."""
        return self.order_by(Coalesce("attack", "number"), "number")

    def played_after(self, entry: "Entry") -> "EntryQuerySet":
        return self.filter(number__gt=entry.number).exclude(attack__lt=entry.number)


class Entry(models.Model):
    """Neither `summary` nor the JSON holds a name or a row's id, so anyone can be hidden."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    time = models.BigIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    character = models.ForeignKey(
        "Character", models.RESTRICT, null=True, related_name="entries", db_index=False
    )
    actor = models.ForeignKey(
        "Character",
        models.RESTRICT,
        null=True,
        related_name="deeds",
        db_index=False,
        help_text="The attacker or the medic.",
    )
    fight = models.ForeignKey("Fight", models.RESTRICT, null=True, related_name="entries")
    weapon = models.ForeignKey("Weapon", models.SET_NULL, null=True, related_name="+")
    weapon_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    attack = models.PositiveIntegerField(
        null=True, help_text="Hits and misses of one attack share the number of its first entry."
    )
    spent_shot = models.BooleanField(
        default=False, help_text="Whether the attack took a shot from its weapon's magazine."
    )
    cause = models.ForeignKey(
        "self",
        models.RESTRICT,
        null=True,
        related_name="effects",
        help_text="Voiding the cause voids this too. A void's cause is what it voids.",
    )
    voided = models.BooleanField(default=False)
    summary = models.TextField()
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    change = models.JSONField(null=True, help_text="The event that changed the character's health.")
    detail = models.JSONField(default=dict, help_text="A hit's steps, rules and gear as they were.")
    key = models.CharField(max_length=64, blank=True, help_text="Spots a repeated request.")
    recorded_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = "history entry"
        verbose_name_plural = "history"
        ordering = ["-number"]
        indexes = [
            models.Index(fields=["character", "number"], name="entry_by_character"),
            models.Index(fields=["character", "kind", "number"], name="entry_by_kind"),
            models.Index(fields=["actor", "weapon", "kind", "number"], name="entry_by_actor"),
            models.Index(
                fields=["actor", "weapon", "number"],
                condition=models.Q(spent_shot=True),
                name="entry_by_shot",
            ),
            models.Index(fields=["campaign", "key"], name="entry_by_key"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_number_once"),
            models.UniqueConstraint(
                fields=["cause"], condition=models.Q(kind="void"), name="voided_once"
            ),
            models.CheckConstraint(
                condition=~models.Q(kind="void", voided=True), name="voids_stay"
            ),
            among("entry", "kind", Kind),
            in_range("entry", "time", 0, LAST_MINUTE),
        ]

    def __str__(self) -> str:
        return f"{self.date}: {self.summary}"

    @property
    def date(self) -> ImperialDate:
        return ImperialDate(self.time)

    @property
    def tied(self) -> bool:
        """Whether it is a hit whose defender has other results to choose from."""
        return self.kind == Kind.HIT and not self.voided and len(self.detail["hit"]["choices"]) > 1

    @property
    def event(self) -> AnyEvent | None:
        return read_event(self.change) if self.change else None

    @event.setter
    def event(self, event: AnyEvent | None) -> None:
        self.change = json.loads(msgspec.json.encode(event))


def read_event(change: object) -> AnyEvent:
    return msgspec.convert(change, AnyEvent, str_keys=True)


class Wound(models.Model):
    """What people say about a wound. What it still holds follows from the history."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="wound")
    description = models.CharField(max_length=LONGEST_NOTE, blank=True)
    location = models.CharField("body location", max_length=LONGEST_NAME, blank=True)

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.description, self.location]))

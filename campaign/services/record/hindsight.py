"""A character's record, worked out again from the point at which its past changed.

The result is that of a twin who had all that the referee has not undone: each deed is tried again
on the health that it would have met, and each move of the clock heals what it would have healed.
Effects run their course again from the same seeds, through those moves and the rounds of fights.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.db.models import Q
from msgspec import to_builtins

from campaign import wording
from campaign.models import FOLLOWING, Character, Checkpoint, Entry, Fight, Kind, birthdays
from campaign.models.characters import CACHE_FIELDS
from campaign.models.facts import (
    AgeingFacts,
    AttackFacts,
    CareFacts,
    EffectFacts,
    Facts,
    HarmFacts,
    MoveFacts,
)
from campaign.models.history import EntryQuerySet, as_json, read_event
from campaign.models.replay import Change, checkpoints, health_before
from campaign.services.care import clock, courses
from campaign.services.fight import joining
from campaign.services.ledger import append, next_number, open_wound
from campaign.services.record import consequences
from rules import BadInput, Outcome, rule_set
from rules.effects import course
from rules.recovery.events import Affected, AnyEvent, Began, Injured
from rules.recovery.healing import changes_with_time
from rules.recovery.health import Health
from rules.recovery.hindsight import redo
from rules.recovery.retelling import retold

MOVES_AT_ONCE = 20
# Throws that an effect may make beyond those on record, as when its lifting is undone.
MOST_NEW_THROWS = 2000


@dataclass
class Rewrite:
    """What would become of a record from `position` on. Nothing is stored until `save`."""

    character: Character
    position: int
    health: Health
    changes: list[Change] = field(default_factory=list)
    needless: list[Entry] = field(default_factory=list)
    brought_back: list[Entry] = field(default_factory=list)
    corrections: dict[Entry, dict[str, Any]] = field(default_factory=dict)
    superseded: list[Entry] = field(default_factory=list)
    new_recoveries: list[Entry] = field(default_factory=list)
    throws_left: int = MOST_NEW_THROWS
    secret: bool = False

    def add(self, change: Change) -> None:
        self.changes.append(change)
        self.health = change.health
        self.throws_left -= change.entry.kind == Kind.COURSE
        if self.throws_left < 0:
            raise BadInput(
                "entry",
                f"An effect on {self.character} would then repeat over {MOST_NEW_THROWS:,} more "
                "times in the past. Give the effect again today instead.",
            )

    def kept(self, words: list[str]) -> Facts:
        """How an entry stores `in_words`, which could give away what only the referee knows."""
        secret = self.secret or any(_has_aside(each.entry) for each in self.changes)
        return Facts(secret_changes=words) if secret else Facts(changes=words)

    def in_words(self, fight: Fight | None, also_undone: Sequence[Entry] = ()) -> list[str]:
        """They are stored, so they name nobody. The caller puts the name before the first."""
        deaths = [each.entry for each in self.changes if each.entry.kind == Kind.DEATH]
        gone = [*also_undone, *self.needless]
        return [
            consequences.of_health(self.character.health, self.health, fight),
            *consequences.of_entries(gone, self.brought_back, self.corrections),
            *consequences.of_healing(self.superseded, self.new_recoveries),
            *map(consequences.of_death, deaths),
        ]

    def save(self, cause: Entry) -> None:
        """`cause` is the void, or the entry dated in the past."""
        character, gone = self.character, self.needless + self.superseded
        Entry.objects.filter(pk__in=[each.pk for each in gone]).update(voided=True)
        Entry.objects.filter(pk__in=[each.pk for each in self.brought_back]).update(voided=False)
        for entry, correction in self.corrections.items():
            entry.corrections = [correction | {"by": cause.number}, *entry.corrections]
        Entry.objects.bulk_update(self.corrections, ["corrections"])
        for number, entry in enumerate(self.new_recoveries, next_number(cause.campaign)):
            entry.number = number
        Entry.objects.bulk_create(self.new_recoveries)
        character.checkpoints.filter(position__gte=self.position).delete()
        Checkpoint.objects.bulk_create(checkpoints(self.changes))
        character.health = self.health
        character.save(update_fields=CACHE_FIELDS)


def insert(character: Character, kind: Kind, event: Injured, met: Health, **fields: Any) -> Entry:
    """Add an injury at a `time` and `position` in the past, where it `met` this health."""
    with joining.kept_true([character], fields["time"]):
        return _insert(character, kind, event, met, **fields)


def _insert(character: Character, kind: Kind, event: Injured, met: Health, **fields: Any) -> Entry:
    after = event.apply(met, 0, fields["time"])
    summary = wording.summary(event, met, after, getattr(fields["facts"], "hit", None))
    words = {name: fields.pop(name) for name in ("description", "location")}
    entry = append(character.campaign, kind, summary, character=character, event=event, **fields)
    open_wound(entry, **words)
    record = rewrite(character, entry)
    if record.changes[-1].entry != entry or record.needless or record.superseded:
        changes = record.in_words(character.campaign.open_fight())
        entry.detail |= record.kept(changes).as_json()
        entry.save(update_fields=["detail"])
    record.save(entry)
    return entry


def rewrite(character: Character, first: Entry, without: Collection[Entry] = ()) -> Rewrite:
    """The record from `first` on, `without` the entries that are about to be voided."""
    position, left_out = first.position, {each.pk for each in without}
    later = character.entries.filter(position__gte=position, change__isnull=False)
    counting = Q(voided=False) | Q(pk__in=_may_come_back(later, without))
    played = list(later.filter(counting).as_played().select_related("cause"))
    stored = [each for each in played if each.pk not in left_out]
    record = Rewrite(character, position, health_before(character, position))
    record.throws_left += sum(each.kind == Kind.COURSE for each in stored)
    record.secret = any(map(_has_aside, played))
    record.secret |= any(each.secret for each in record.health.running)
    move = character.campaign.entries.filter(number=position, kind=Kind.CLOCK)
    start = move[0].facts_as(MoveFacts).start if move else first.time
    moves = _Moves(record, left_out, start, position)
    for deed in stored:
        if deed.kind not in FOLLOWING:
            moves.fight_until(deed.position)
            moves.heal_until(deed.time)
            _do_again(deed, record)
    moves.fight_until(None)
    moves.heal_until(character.campaign.clock)
    _compare_recoveries([each for each in stored if each.kind in FOLLOWING], record)
    return record


def _may_come_back(later: EntryQuerySet, without: Collection[Entry]) -> list[int]:
    """What was set aside, unless it goes with its cause, or the clock is turned back past it."""
    if any(each.kind == Kind.CLOCK for each in without):
        return []
    aside = later.set_aside().exclude(cause__in=without).select_related("campaign")
    return [each.pk for each in aside if each.campaign.clock_before(each.position) == each.time]


@dataclass
class _Moves:
    """Plays the clock's moves and the fights' rounds again, reading only those that can matter."""

    record: Rewrite
    left_out: Collection[int]
    now: int
    position: int

    def fight_until(self, position: int | None) -> None:
        """The rounds and the ends of fights, from `self.position` up to and with this one."""
        record, first = self.record, self.position
        self.position = first if position is None else position + 1
        if not record.health.running:
            return
        beats = record.character.campaign.entries.live().filter(position__gte=first)
        beats = beats if position is None else beats.filter(position__lte=position)
        beats = beats.filter(kind__in=(Kind.ROUND, Kind.FIGHT_END)).select_related("fight")
        for beat in beats.exclude(pk__in=self.left_out).order_by("position"):
            self.heal_until(beat.time)
            if not record.health.running:
                return
            for change in courses.brought_by(beat, record.character, record.health):
                record.add(change)

    def heal_until(self, until: int) -> None:
        record, moves = self.record, self._until(until)
        while changes_with_time(record.health) and (move := next(moves, None)):
            facts = move.facts_as(MoveFacts)
            span = max(self.now, facts.start), min(move.time, until)
            for change in clock.healing(record.character, record.health, *span, facts.waits):
                change.entry.position, change.entry.cause = move.position, move
                record.add(change)
        self.now = until

    def _until(self, until: int) -> Iterator[Entry]:
        moves = self.record.character.campaign.entries.moves()
        reached = self.now
        while reached < until and (batch := list(moves.filter(time__gt=reached)[:MOVES_AT_ONCE])):
            for move in batch:
                if move.pk in self.left_out or move.facts_as(MoveFacts).start >= until:
                    return
                yield move
                reached = move.time


def _do_again(entry: Entry, record: Rewrite) -> None:
    before, event = record.health, _redone(entry, record)
    if not event:
        if not entry.voided:
            record.needless.append(entry)
        return
    if entry.voided:
        record.brought_back.append(entry)
    outcome = None
    if isinstance(event, Injured) and (rules := entry.facts_as(HarmFacts).rules):
        event, outcome = rule_set(rules).judge(event, before)
    record.add(Change(entry, after := event.apply(before, entry.number, entry.time)))
    hit = entry.facts_as(AttackFacts).hit if entry.kind == Kind.HIT else None
    shown = _hit_now(hit, outcome, before, after) if hit else {}
    hit = hit and retold(hit, shown)
    summary = wording.summary(event, before, after, hit)
    same = [summary]
    if isinstance(event, Injured) and entry.kind == Kind.HARM:
        same.append(wording.as_first_released(summary, event))
    if event != entry.event or entry.sentence not in same or entry.hit != hit:
        record.corrections[entry] = shown | {"summary": summary, "change": as_json(event)}


def _redone(entry: Entry, record: Rewrite) -> AnyEvent | None:
    """What an entry does to the health that it now meets, or None if it has nothing to do."""
    if isinstance(deed := read_event(entry.change), Began | Affected):
        return course.redo(deed, record.health)
    if entry.kind == Kind.AGEING and not _birthday_is_due(entry, record):
        return None
    asked = to_builtins(entry.facts_as(CareFacts).asked)
    if entry.kind == Kind.LASTING and entry.cause:
        asked = {"wound": entry.cause.number}
    return redo(deed, record.health, entry.time, **asked)


def _birthday_is_due(ageing: Entry, record: Rewrite) -> bool:
    """Not if it has been thrown for already, nor if time has since stood still before it came."""
    character, health, age = record.character, record.health, ageing.facts_as(AgeingFacts).age
    thrown = character.entries.live().filter(kind=Kind.AGEING, detail__age=age)
    if thrown.filter(position__lt=record.position, change__isnull=False).exists():
        return False
    replayed = (each.entry for each in record.changes if each.entry.kind == Kind.AGEING)
    if any(each.facts_as(AgeingFacts).age == age for each in replayed):
        return False
    paused = health.minutes_paused(ageing.time)
    return not paused or (birthdays.age(character, health, ageing.time) or age) >= age


def _hit_now(
    hit: dict[str, Any], outcome: Outcome | None, before: Health, after: Health
) -> dict[str, Any]:
    """The fields of a stored hit that depend on the health that it meets."""
    was, left = before.current.as_dict(), after.current.as_dict()
    changed = outcome if outcome != hit["outcome"] else None
    return {
        "outcome": changed or hit["outcome"],
        "label": changed.label if changed else hit["label"],
        "before": {stat: was[stat] for stat in hit["before"]},
        "after": {stat: left[stat] for stat in hit["before"]},
    }


def _compare_recoveries(stored: list[Entry], record: Rewrite) -> None:
    """A minute's recoveries stay if they all came out the same, which keeps their order."""
    old = _by_minute(stored)
    new = _by_minute([each.entry for each in record.changes if each.entry.kind in FOLLOWING])
    for minute in old | new:
        was, now = old.get(minute, []), new.get(minute, [])
        if list(map(_content, was)) != list(map(_content, now)):
            record.superseded += was
            record.new_recoveries += now
    record.new_recoveries.sort(key=lambda entry: (entry.position, entry.time))


def _has_aside(entry: Entry) -> bool:
    return bool(entry.facts_as(EffectFacts).aside)


def _content(entry: Entry) -> tuple[Any, ...]:
    return entry.event, entry.summary, entry.facts


def _by_minute(entries: list[Entry]) -> dict[tuple[int, int], list[Entry]]:
    return {key: list(group) for key, group in groupby(entries, lambda e: (e.position, e.time))}

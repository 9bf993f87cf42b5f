"""Undoing. A void is a new entry, and health is rebuilt from the entries that remain."""

from campaign.models import FINAL, Character, Entry, Fight, Kind
from campaign.models.characters import CACHE_FIELDS
from campaign.models.history import EntryQuerySet, read_event
from campaign.services import fights
from campaign.services.ledger import append, writing
from rules.errors import BadInput
from rules.recovery.events import Cure, Healed
from rules.recovery.health import Health


def void(entry: Entry, reason: str = "") -> Entry:
    with writing(entry.campaign) as campaign:
        entry.refresh_from_db()
        _check(entry)
        undone = _with_effects(entry)
        Entry.objects.filter(pk__in=[each.pk for each in undone]).update(voided=True)
        entry.voided = True
        for each in undone:
            _turn_back(each)
        for character in Character.objects.filter(pk__in={each.character_id for each in undone}):
            _rebuild(character)
        campaign.refresh_from_db()
        same = {"character": entry.character, "actor": entry.actor, "fight": entry.fight}
        summary = f"Undoes “{entry.summary}”"
        return append(campaign, Kind.VOID, summary, cause=entry, note=reason, **same)


def last_in(fight: Fight) -> Entry | None:
    """What Undo would undo."""
    return fight.entries.live().as_played().last()


def undo(entry: Entry) -> Entry:
    """Void an entry, and with a hit or a miss the rest of its attack."""
    with writing(entry.campaign):
        first = void(entry)
        if entry.attack and entry.fight:
            for other in entry.fight.entries.live().filter(attack=entry.attack):
                void(other)
        return first


def since(entry: Entry) -> EntryQuerySet:
    """The play that has followed. A newcomer who is archived again is no part of it."""
    later = entry.campaign.entries.live().played_after(entry)
    return later.exclude(kind=Kind.CREATED, character__archived=True)


def _check(entry: Entry) -> None:
    if entry.kind in FINAL:
        raise BadInput("entry", FINAL[Kind(entry.kind)])
    if entry.voided:
        raise BadInput("entry", "This entry has already been undone.")
    later = since(entry)
    if entry.kind == Kind.FIGHT_END and entry.cause:
        raise BadInput("entry", "A move of the clock ended this fight. Undo that move.")
    if entry.kind == Kind.ROUND:
        later = later.filter(fight=entry.fight)
    if entry.kind in (Kind.CLOCK, Kind.FIGHT_END, Kind.ROUND) and (last := later.first()):
        if last.kind == Kind.CREATED:
            raise BadInput(
                "entry", f"{last.character} has joined since. First delete or archive them."
            )
        who = f"{last.character}: " if last.character else ""
        raise BadInput("entry", f"Play has gone on since. First undo “{who}{last.summary}”")


def _with_effects(entry: Entry) -> list[Entry]:
    found = [entry]
    for each in found:
        if each.kind != Kind.RECOVERY:
            found += each.effects.live()
    if entry.character:
        found += _healing_of(entry)
    return found


def _healing_of(entry: Entry) -> list[Entry]:
    """The recoveries that could not have happened without this treatment."""
    later = Entry.objects.live().filter(
        character=entry.character, kind=Kind.RECOVERY, number__gt=entry.number
    )
    if entry.kind == Kind.REVIVE:
        return list(later)
    if entry.kind not in (Kind.FIRST_AID, Kind.HOSPITAL):
        return []
    finished = list(later.filter(detail__treatment=entry.number))
    # INT waits for the physical wounds, and those that the treatment closed are open again.
    points = later.filter(change__cure=Cure.INT) if finished else []
    return finished + [each for each in points if _heals_before(each, entry)]


def _heals_before(recovery: Entry, treatment: Entry) -> bool:
    event = recovery.event
    return isinstance(event, Healed) and min(event.credits) < treatment.number


def _rebuild(character: Character) -> None:
    """Replay what remains, and strike out each recovery that is left with nothing to heal."""
    changes = character.entries.live().filter(change__isnull=False).order_by("number")
    health, idle = Health(), []
    for kind, number, time, change in changes.values_list("kind", "number", "time", "change"):
        before, health = health, read_event(change).apply(health, number, time)
        if kind == Kind.RECOVERY and health == before:
            idle.append(number)
    character.entries.filter(number__in=idle).update(voided=True)
    character.health = health
    character.save(update_fields=CACHE_FIELDS)


def _turn_back(entry: Entry) -> None:
    if entry.kind == Kind.CLOCK:
        campaign = entry.campaign
        campaign.refresh_from_db()
        campaign.clock = entry.detail["from"]
        campaign.save(update_fields=["clock"])
        # Fights and characters made since, with nothing that counts, go back with the clock.
        joined = campaign.entries.filter(kind=Kind.CREATED, number__gt=entry.number)
        for rows in (campaign.fights, joined):
            rows.filter(time__gt=campaign.clock).update(time=campaign.clock)
    elif entry.kind == Kind.FIGHT_END and entry.fight:
        fights.reopen(entry.fight)
    elif entry.kind == Kind.ROUND and entry.fight:
        Fight.objects.filter(pk=entry.fight.pk).update(round=entry.fight.round - 1)

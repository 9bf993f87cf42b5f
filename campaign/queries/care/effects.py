"""What an entry says of the effect that it belongs to."""

from campaign.models import Effect, Entry
from rules.recovery.events import Affected, Began, Injured


def beginning(entry: Entry) -> Entry:
    """The entry that began this entry's effect."""
    if isinstance(event := entry.event, Affected):
        return Entry.objects.get(campaign=entry.campaign_id, number=event.began)
    return entry


def began(entry: Entry) -> Began:
    event = beginning(entry).event
    assert isinstance(event, Began)
    return event


def turn(entry: Entry) -> Affected | None:
    """What an effect does in this entry, if it is an effect's."""
    event = entry.event
    event = event.first if isinstance(event, Began) else event
    return event if isinstance(event, Affected) else None


def injury(entry: Entry) -> Injured | None:
    """What an entry does by way of harm, whether it is an effect's or not."""
    if isinstance(event := entry.event, Injured):
        return event
    return done.injury if (done := turn(entry)) else None


def last_throw(entry: Entry) -> int | None:
    return done.after_throw if (done := turn(entry)) else None


def fails_last_throw(entry: Entry) -> bool:
    thrown = last_throw(entry)
    return thrown is not None and thrown < (began(entry).effect.after_throw or 0)


def last_throws_purpose(entry: Entry) -> str:
    """What an effect's last throw is for, which only the campaign's notes on it say."""
    if not last_throw(entry):
        return ""
    rows = Effect.objects.filter(campaign=entry.campaign_id, name=began(entry).effect.name)
    return rows.values_list("notes", flat=True).first() or ""

"""Entries for what running effects do, as time passes, a round begins or a fight ends."""

from collections.abc import Iterator

from campaign import wording
from campaign.models import Character, Entry, Fight, Kind
from campaign.models.characters import CACHE_FIELDS
from campaign.models.facts import EffectFacts
from campaign.models.hidden_fights import is_hidden_fight
from campaign.models.replay import Change
from campaign.services.ledger import next_number
from rules.effects import course
from rules.effects.damage import Round
from rules.recovery.events import Affected, Began
from rules.recovery.healing import Recovery, Working
from rules.recovery.health import Health


def follow(cause: Entry) -> Entry:
    """Record what effects do as this round begins, or this fight ends. Returns `cause`."""
    for patient in cause.campaign.characters.filter(healing=True, cache__has_key="running"):
        if changes := list(brought_by(cause, patient, patient.health)):
            entries = [change.entry for change in changes]
            for number, entry in enumerate(entries, next_number(cause.campaign)):
                entry.number = number
            Entry.objects.bulk_create(entries)
            patient.health = changes[-1].health
            patient.save(update_fields=CACHE_FIELDS)
    return cause


def brought_by(cause: Entry, patient: Character, health: Health) -> Iterator[Change]:
    """What a round or a fight's end does to someone, as entries that are not yet numbered."""
    fight = cause.fight
    assert fight
    if cause.kind == Kind.ROUND:
        begun = fight.entries.live().filter(kind=Kind.ROUND, number__lte=cause.number).count()
        done = course.in_a_round(health, cause.time, Round(fight.number, begun + 1))
    else:
        done = at_end(fight, patient, health, cause.time)
    for each in done:
        entry = (made := change(patient, each)).entry
        entry.position, entry.cause = cause.position, cause
        # It must not tell the players of a fight that they cannot see.
        entry.fight = fight if patient.hidden or not is_hidden_fight(fight) else None
        yield made


def at_end(fight: Fight, patient: Character, health: Health, now: int) -> Iterator[Recovery]:
    """The effects that end with a fight. All of an extra's do, since extras leave play with it."""
    return course.after_a_fight(health, now, everything=is_extra(fight, patient))


def is_extra(fight: Fight, patient: Character) -> bool:
    return fight.combatants.filter(character=patient, extra=True).exists()


def change(patient: Character, done: Recovery) -> Change:
    """An unsaved entry for a recovery or an effect's turn, with the health that it leaves."""
    entry = Entry(
        campaign_id=patient.campaign_id,
        character=patient,
        time=done.time,
        kind=Kind.RECOVERY,
        summary=wording.summary(done.event, done.before, done.after),
    )
    entry.event = done.event
    if isinstance(done.event, Affected):
        entry.kind, entry.facts = Kind.COURSE, facts(done.event, done.before, done.working)
    return Change(entry, done.after)


def facts(event: Began | Affected, before: Health, working: Working) -> EffectFacts:
    effect = event.given(before)
    return EffectFacts(
        working=working,
        aside=wording.aside(event, effect),
        secret=effect.secret,
        unseen=effect.secret and not event.turn.injury,
    )

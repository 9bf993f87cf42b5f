"""Moving the campaign's clock, and the recoveries that fall due on the way."""

from dataclasses import dataclass
from itertools import takewhile

from campaign import wording
from campaign.models import Campaign, Character, Entry, Kind
from campaign.services import fights
from campaign.services.ledger import next_number, writing
from rules.calendar import LAST_MINUTE, LAST_YEAR, ImperialDate, span_in_words
from rules.errors import BadInput
from rules.recovery.events import Cure
from rules.recovery.healing import Recovery, recoveries


@dataclass(frozen=True)
class Move:
    """What a move would do. The characters in it are as they would be afterwards, unsaved."""

    to: ImperialDate
    minutes: int
    patients: list[Character]
    recoveries: list[Entry]


def plan(campaign: Campaign, minutes: int) -> Move:
    if minutes <= 0:
        raise BadInput("span", "The clock only moves forward. To go back, undo the last move.")
    if (to := campaign.clock + minutes) > LAST_MINUTE:
        raise BadInput("span", f"That would pass the end of the calendar, 365-{LAST_YEAR}.")
    patients, entries = [], []
    for character in campaign.characters.filter(healing=True):
        ahead = recoveries(character.health, campaign.clock, campaign.durations)
        if due := list(takewhile(lambda recovery: recovery.time <= to, ahead)):
            entries += [_entry(character, recovery) for recovery in due]
            character.health = due[-1].after
            patients.append(character)
    entries.sort(key=lambda entry: entry.time)
    return Move(ImperialDate(to), minutes, patients, entries)


def advance(campaign: Campaign, minutes: int) -> Entry:
    """The fight's end and the recoveries are numbered before the move, their cause."""
    with writing(campaign):
        move = plan(campaign, minutes)
        fight = campaign.open_fight()
        ended = fights.end(fight) if fight else None
        first = next_number(campaign)
        moved = campaign.entries.create(
            number=first + len(move.recoveries),
            time=move.to.minutes,
            kind=Kind.CLOCK,
            summary=f"The clock moves {span_in_words(minutes)}, to {move.to}.",
            detail={"from": campaign.clock},
        )
        if ended:
            Entry.objects.filter(pk=ended.pk).update(cause=moved)
        for number, entry in enumerate(move.recoveries, first):
            entry.number, entry.cause = number, moved
        Entry.objects.bulk_create(move.recoveries)
        Character.objects.bulk_update(move.patients, ["cache", "healing"])
        campaign.clock = move.to.minutes
        campaign.save(update_fields=["clock"])
        return moved


def until(campaign: Campaign, date: ImperialDate) -> int:
    if date.minutes <= campaign.clock:
        raise BadInput("date", f"It is already {campaign.date}. To go back, undo the last move.")
    return date.minutes - campaign.clock


def _entry(character: Character, recovery: Recovery) -> Entry:
    treatment = recovery.before.treatment
    treated = treatment and recovery.event.cure in (Cure.FIRST_AID, Cure.HOSPITAL)
    entry = Entry(
        campaign_id=character.campaign_id,
        character=character,
        time=recovery.time,
        kind=Kind.RECOVERY,
        summary=wording.healed(recovery.event, recovery.after),
        detail={"treatment": treatment.number} if treatment and treated else {},
    )
    entry.event = recovery.event
    return entry

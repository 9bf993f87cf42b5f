"""Treatment, harm and healing by hand, and lasting injuries."""

from random import SystemRandom

from campaign import wording
from campaign.models import Character, Entry, Kind, Wound
from campaign.services.ledger import belongs, check, record, writing, writing_to
from rules import BadInput, ImperialDate, Outcome
from rules.calendar import span_in_words
from rules.dice import roll
from rules.notation import counted
from rules.recovery import care
from rules.recovery.events import AnyEvent, Lifted, Rested
from rules.recovery.health import Points

TREATMENTS = (Kind.FIRST_AID, Kind.HOSPITAL, Kind.REVIVE, Kind.DEATH)


def treat(
    character: Character,
    kind: str,
    *,
    medic: Character | None = None,
    days: int | None = None,
    note: str = "",
) -> Entry:
    """A medic whose skill falls short is no bar: see `shortfall`."""
    with writing_to(character) as campaign:
        belongs(campaign, medic=medic)
        health = character.health
        event: AnyEvent
        if kind == Kind.FIRST_AID:
            event = care.first_aid(health, campaign.durations)
            summary = f"First aid begins, and takes {span_in_words(event.minutes)}."
        elif kind == Kind.HOSPITAL:
            stay = sum(roll(care.HOSPITAL_DICE, SystemRandom())) if days is None else days
            event = care.hospital(health, stay)
            summary = f"Hospital care begins, and takes {counted(stay, 'day')}."
        elif kind == Kind.REVIVE:
            event, summary = care.revive(health), "Revived, and still a serious case."
        elif kind == Kind.DEATH:
            event, summary = care.death(health), "Declared dead."
        else:
            raise BadInput("kind", f"A treatment is one of {', '.join(TREATMENTS)}.")
        fight = campaign.open_fight()
        return record(character, Kind(kind), event, summary, actor=medic, fight=fight, note=note)


def shortfall(medic: Character | None, kind: str) -> str:
    """A warning if this medic is not up to this treatment, or nothing."""
    if not medic or not (needed := care.MEDICAL_NEEDED.get(kind)):
        return ""
    if not medic.status(medic.campaign.open_fight()).conscious:
        return f"{medic} is {'dead' if medic.health.dead else 'not conscious'}."
    level = medic.medical
    if level is not None and level >= needed:
        return ""
    has = "no Medical skill" if level is None else f"Medical-{level}"
    return f"{Kind(kind).label} needs Medical-{needed}, and {medic} has {has}."


def set_resting(character: Character, resting: bool) -> Entry:
    with writing_to(character):
        care.alive(character.health)
        if resting == (character.health.restless_since is None):
            raise BadInput("resting", f"{character} is already {'' if resting else 'not '}resting.")
        summary = "Rests again." if resting else "Not resting: minor wounds wait."
        return record(character, Kind.REST, Rested(resting), summary)


def harm(
    character: Character,
    points: Points,
    reason: str,
    *,
    grade: Outcome | None = None,
    since: ImperialDate | None = None,
    description: str = "",
    location: str = "",
) -> Entry:
    """With `since`, a wound from before: `points` are what it still holds."""
    with writing_to(character) as campaign:
        if since and since.minutes > campaign.clock:
            raise BadInput("since", f"A wound cannot be dated after today, {campaign.date}.")
        fight = None if since else campaign.open_fight()
        event = care.harm(
            character.health,
            points,
            grade,
            fight=fight.number if fight else None,
            since=since.minutes if since else None,
            eased=since is not None and since.minutes + campaign.minor_wake <= campaign.clock,
        )
        words = {"note": reason, "description": description, "location": location}
        return record(character, Kind.HARM, event, wording.harmed(event), fight=fight, **words)


def heal(character: Character, points: Points, reason: str, wound: int | None = None) -> Entry:
    with writing_to(character) as campaign:
        event = care.heal(character.health, points, wound)
        summary = wording.healed(event, event.apply(character.health, 0, campaign.clock))
        return record(
            character, Kind.HEAL, event, summary, fight=campaign.open_fight(), note=reason
        )


def describe(wound: Wound, **words: str) -> None:
    check(Wound(**words), *words)
    with writing(wound.entry.campaign):
        Wound.objects.filter(pk=wound.pk).update(**words)
        wound.refresh_from_db()


def scar(
    character: Character,
    description: str,
    *,
    points: Points | None = None,
    penalty: int = 0,
    wound: int | None = None,
) -> Entry:
    """A lasting injury. If it is left by a `wound`, voiding that hit voids it too."""
    with writing_to(character):
        wounds = character.entries.live().filter(wound__isnull=False)
        cause = wounds.filter(number=wound).first() if wound else None
        if wound and not cause:
            raise BadInput("wound", f"{character} has no such wound.")
        event = care.scar(character.health, points or {}, penalty, wound)
        summary = wording.scarred(event)
        return record(character, Kind.LASTING, event, summary, cause=cause, note=description)


def lift(injury: Entry, reason: str) -> Entry:
    if not (character := injury.character) or injury.kind != Kind.LASTING:
        raise BadInput("entry", "Only a lasting injury can be lifted.")
    with writing_to(character):
        if all(each.number != injury.number for each in character.health.lasting):
            raise BadInput("entry", "This injury has already been lifted or undone.")
        summary = f"Lifts “{injury.summary}”"
        event = Lifted(injury.number)
        return record(character, Kind.LIFTED, event, summary, cause=injury, note=reason)

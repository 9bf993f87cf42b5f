"""What the referee does by hand: harm, healing, rest and lasting injuries."""

from typing import Any

from campaign.models import Character, Entry, Kind, Wound
from campaign.models.facts import Asked, CareFacts, HarmFacts, MoveFacts
from campaign.models.replay import health_at, health_before
from campaign.services.care import effects
from campaign.services.fight import fights
from campaign.services.ledger import check, record, rehearsing, writing, writing_to
from campaign.services.record import hindsight
from rules import BadInput, ImperialDate, Outcome
from rules.recovery import by_hand
from rules.recovery.events import Lifted, Rested
from rules.recovery.health import Health, Points
from rules.recovery.status import must_be_alive


def set_resting(character: Character, resting: bool) -> Entry:
    with writing_to(character):
        must_be_alive(character.health)
        if resting == character.health.resting:
            raise BadInput("resting", f"{character} is already {'' if resting else 'not '}resting.")
        return record(character, Kind.REST, Rested(resting))


def harm(
    character: Character,
    points: Points,
    reason: str,
    *,
    shared: bool = False,
    grade: Outcome | None = None,
    since: ImperialDate | None = None,
    description: str = "",
    location: str = "",
) -> Entry:
    """Wound someone by hand. With `since`, the wound dates from then and has been healing."""
    with writing_to(character) as campaign:
        must_be_alive(character.health)
        if since and since.minutes > campaign.clock:
            raise BadInput("since", f"A wound cannot be dated after today, {campaign.date}.")
        rules = character.rules_in_force.rules
        fields: dict[str, Any] = {"note": reason, "description": description, "location": location}
        fields |= {"shared": shared, "facts": HarmFacts(rules=rules.as_dict())}
        if not since:
            fight, met = fights.around(character), character.health
            event = by_hand.harm(met, points, grade, fight=fight.number if fight else None)
            return record(character, Kind.HARM, rules.judge(event, met)[0], fight=fight, **fields)
        time, position, met = _place_of(character, since.minutes)
        eased = since.minutes + campaign.minor_wake <= time
        older = since.minutes if since.minutes < time else None
        event = by_hand.harm(met, points, grade, since=older, eased=eased)
        fields |= {"time": time, "position": position}
        return hindsight.insert(character, Kind.HARM, rules.judge(event, met)[0], met, **fields)


def try_harm(character: Character, points: Points, **asked: Any) -> Entry:
    """The entry that `harm` would make, with nothing stored."""
    with rehearsing():
        return harm(Character.objects.get(pk=character.pk), points, **asked)


def _place_of(character: Character, since: int) -> tuple[int, int | None, Health]:
    """The time and position of a wound with this date, and the health that it meets."""
    campaign, joined = character.campaign, character.entries.live().get(kind=Kind.CREATED)
    if since < joined.time:
        # The record cannot begin earlier, so the character joins with the wound.
        return joined.time, joined.position, health_before(character, joined.position + 1)
    if not (move := campaign.entries.moves().filter(time__gt=since).first()):
        return since, None, character.health
    # At the very start of a move, it follows all that was done before the move.
    at_its_start = since == move.facts_as(MoveFacts).start
    return since, move.position - at_its_start, health_at(character, since)


def heal(
    character: Character,
    points: Points,
    reason: str,
    wound: int | None = None,
    shared: bool = False,
) -> Entry:
    with writing_to(character):
        event = by_hand.heal(character.health, points, wound)
        facts = CareFacts(asked=Asked(points=dict(points), wound=wound))
        fight = fights.around(character)
        return record(
            character, Kind.HEAL, event, fight=fight, note=reason, shared=shared, facts=facts
        )


def describe(wound: Wound, **words: str) -> None:
    check(Wound(**words), *words)
    with writing(wound.entry.campaign):
        Wound.objects.filter(pk=wound.pk).update(**words)
        wound.refresh_from_db()


def share(entry: Entry, shared: bool) -> None:
    """Show an entry's note to the players, or make it private."""
    with writing(entry.campaign):
        entry.shared = shared
        entry.save(update_fields=["shared"])


def scar(
    character: Character,
    description: str,
    *,
    points: Points | None = None,
    penalty: int = 0,
    wound: int | None = None,
) -> Entry:
    """Give a lasting injury. If a `wound` left it, undoing that wound undoes it too."""
    with writing_to(character):
        wounds = character.entries.live().filter(wound__isnull=False)
        cause = wounds.filter(number=wound).first() if wound else None
        if wound and not cause:
            raise BadInput("wound", f"{character} has no such wound.")
        event = by_hand.scar(character.health, points or {}, penalty, wound)
        return record(character, Kind.LASTING, event, cause=cause, note=description, shared=True)


def lift(injury: Entry, reason: str, throw: int | None = None, shared: bool = False) -> Entry:
    """End a lasting injury, or an effect. `throw` is an effect's last, as rolled at the table."""
    if injury.kind in (Kind.EFFECT, Kind.COURSE):
        return effects.lift(injury, reason, throw, shared)
    if not (character := injury.character) or injury.kind != Kind.LASTING:
        raise BadInput("entry", "Only a lasting injury, a hazard or a drug can be lifted.")
    if throw is not None:
        raise BadInput("throw", "A lasting injury has no last throw, so give none.")
    with writing_to(character):
        if all(each.number != injury.number for each in character.health.lasting):
            raise BadInput("entry", "This injury has already been lifted or undone.")
        event = Lifted(injury.number)
        return record(character, Kind.LIFTED, event, cause=injury, note=reason, shared=shared)

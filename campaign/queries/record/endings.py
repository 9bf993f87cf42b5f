"""How a fight left those in it, for its report, a recap and What if? alike."""

from msgspec.structs import replace

from campaign.models import Character, Fight, Kind
from campaign.models.replay import health_at, health_before
from rules.recovery.health import Health
from rules.recovery.status import Status, status

# The ways of being down, gravest first. The last two end with the fight.
FATES = ("dead", "dying", "seriously wounded", "unconscious", "knocked out", "incapacitated")
PASSING = FATES[-2:]


def left_by(fight: Fight, characters: list[Character]) -> dict[Character, Health]:
    if fight.open:
        return {each: each.health for each in characters}
    # A fight in which nothing happened is closed with no entry, when an earlier one is reopened.
    if not (end := fight.entries.live().filter(kind=Kind.FIGHT_END).first()):
        return {each: health_at(each, fight.time) for each in characters}
    # What ends with the fight, such as a combat drug, shares the position of its end.
    return {each: health_before(each, end.position + 1) for each in characters}


def round_before(fight: Fight, position: int) -> int:
    """The round that a fight had reached before this position in the history."""
    return 1 + fight.entries.live().filter(kind=Kind.ROUND, position__lt=position).count()


def fate(health: Health, fight: Fight, round_now: int) -> str:
    """Which of the `FATES` someone has in this round, or nothing if they are up or only asleep."""
    awake = replace(health, running=())
    if (lasting := status(awake).condition.label.lower()) in FATES:
        return lasting
    present = status(awake, fight.number, round_now)
    if not present.conscious:
        return "knocked out"
    return "incapacitated" if present.incapacitated else ""


def status_after(health: Health, fight: Fight) -> Status:
    """Someone's status as a fight left them. A stun or a knock-out ends with the fight."""
    return status(health, fight.number if fight.open else None, fight.round)

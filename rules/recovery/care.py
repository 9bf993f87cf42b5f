"""What a medic can do for a patient, checked and turned into an event.

Each wound's regimen says which treatments it offers and what they do. Of two regimens that offer
the same one, the first that asks for the rolls that were given treats its own wounds.
"""

from contextlib import suppress
from dataclasses import replace

from rules.calendar import DAY
from rules.dice import roll
from rules.errors import BadInput, whole
from rules.recovery.events import AnyEvent, Died, Revived, Treated
from rules.recovery.health import Health, credit, zeros_to_one
from rules.recovery.regimen import Attempt, Care, Durations, Offer, Regimen, regimens_at_work
from rules.recovery.status import must_be_alive

HOSPITAL_DICE = 5
LONGEST_STAY = 365
UNASKED = {
    "days": "Give no days. Only a hospital stay has them, and not one that lasts until fit.",
    "throw": "This treatment has no throw, so give none.",
    "effect": "This treatment has no throw, so give no Effect.",
}


def offers(health: Health, now: int) -> list[Offer]:
    """Every treatment that the patient can have now."""
    found = []
    for kind in Care:
        with suppress(BadInput):
            found.append(offer(Attempt(kind), health, now))
    return found


def offer(attempt: Attempt, health: Health, now: int) -> Offer:
    """The treatment that this attempt would give, or a BadInput that says why it cannot."""
    found = _match(attempt, health, now)[1]
    if len(regimens_at_work(health)) == 1:
        return found
    return replace(found, advice=f"{found.advice} Wounds taken under other rules heal by those.")


def treat(attempt: Attempt, health: Health, now: int, durations: Durations) -> AnyEvent:
    regimen, _ = _match(attempt, health, now)
    if attempt.kind is not Care.HOSPITAL:
        return regimen.treat(attempt, health, health.own_time(now), durations)
    # One stay serves every regimen, so it holds all that any of them may read.
    days = sum(roll(HOSPITAL_DICE, attempt.roller)) if attempt.days is None else attempt.days
    whole("days", days, 1, LONGEST_STAY, "The stay in days")
    return Treated(Care.HOSPITAL, days * DAY, attempt.skill)


def revive(health: Health) -> Revived:
    _must_be_within_reach(health)
    if not health.dying:
        raise BadInput("kind", "Only the dying can be revived.")
    return Revived(credit(health.wounds, zeros_to_one(health)))


def death(health: Health) -> Died:
    must_be_alive(health)
    return Died()


def _must_be_within_reach(health: Health) -> None:
    must_be_alive(health)
    if still := next((each.effect for each in health.running if not each.effect.pace), None):
        raise BadInput("kind", f"Time stands still for them until {still.name} ends.")


def _match(attempt: Attempt, health: Health, now: int) -> tuple[Regimen, Offer]:
    """The first regimen that offers this treatment and takes its rolls, with that offer."""
    _must_be_within_reach(health)
    if health.dying:
        raise BadInput("kind", "The dying must be revived before any other care can help.")
    if attempt.kind is Care.HOSPITAL and health.in_hospital:
        raise BadInput("kind", "Hospital care has already begun. Move the clock to finish it.")
    given = [name for name in UNASKED if getattr(attempt, name) is not None]
    refusal = BadInput("kind", "There is no physical wound to treat.")
    if health.physical_wounds:
        refusal = BadInput("kind", "This wound cannot be treated until what causes it ends.")
    for regimen in regimens_at_work(health):
        try:
            found = regimen.offer(attempt.kind, health, health.own_time(now))
        except BadInput as error:
            refusal = error
            continue
        if not (unasked := [name for name in given if name not in found.asks]):
            return regimen, found
        refusal = BadInput(unasked[0], UNASKED[unasked[0]])
    raise refusal

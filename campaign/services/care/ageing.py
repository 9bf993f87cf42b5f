"""Making a character's ageing throws, or waving them away. The earliest birthday comes first."""

from collections.abc import Mapping
from random import SystemRandom

from campaign.models import Character, Entry, Kind
from campaign.models.birthdays import ages_due
from campaign.models.facts import AgeingFacts, Asked
from campaign.services.ledger import record, writing_to
from rules import BadInput, ageing
from rules.notation import listed
from rules.recovery import by_hand
from rules.recovery.status import must_be_alive


def throw(character: Character, throws: Mapping[str, int], age: int | None = None) -> Entry:
    """Make the next birthday's throws, rolling any not given. Another `age` is refused."""
    with writing_to(character):
        age = next_age(character, age)
        made = ageing.throws(age, throws, SystemRandom())
        loss = {each.stat: each.costs for each in made if not each.passed}
        return record(
            character,
            Kind.AGEING,
            by_hand.age(character.health, loss),
            note=f"Ageing at {age}: {listed(made)}.",
            shared=True,
            # A value that is at 1 today may have a point to lose once the past has changed.
            facts=AgeingFacts(age=age, asked=Asked(points=loss)),
        )


def wave_away(character: Character, age: int | None = None) -> Entry:
    with writing_to(character):
        age = next_age(character, age)
        summary = f"The ageing throws at {age} are waved away."
        return record(character, Kind.AGEING, None, summary, facts=AgeingFacts(age=age))


def next_age(character: Character, expected: int | None = None) -> int:
    must_be_alive(character.health)
    if not (ages := ages_due(character)):
        raise BadInput("character", f"{character} has no ageing throws due.")
    if expected not in (None, ages[0]):
        raise BadInput("age", f"{character}’s next throws are those at {ages[0]}, not {expected}.")
    return ages[0]

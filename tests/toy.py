"""A whole damage system in one file, to show that the source needs no change for another.

One die counts, and the defender takes it on STR or on DEX. Each value heals a point a day.
"""

from collections import Counter
from dataclasses import dataclass

import pytest

from rules.calendar import DAY
from rules.characteristics import Characteristics, Stat
from rules.dice import SIDES
from rules.errors import BadInput
from rules.hit import Choice, Outcome, Source, Step, losses, losses_in_words
from rules.odds.chances import Counting, chances
from rules.odds.curve import curve
from rules.recovery.events import Cure, Healed
from rules.recovery.health import BODY, credit
from rules.recovery.regimen import REGIMENS, Regimen
from rules.systems import register, unregister
from rules.systems.base import Preset, Rolls, RuleSet
from rules.systems.options import option
from rules.systems.states import in_state, state_of
from rules.systems.total import roll_step

EXPOSED = (Stat.STR, Stat.DEX)


class PointADay(Regimen):
    name = "toy"

    def timers(self, health, since, durations):
        wounds = self.wounds(health)
        due = max(wounds[0].opened, health.daily_at or 0) + DAY
        yield due, Healed(Cure.DAILY, credit(wounds, dict.fromkeys(BODY, 1)), wakes=True)

    def is_serious(self, health):
        return False


@dataclass(frozen=True, kw_only=True)
class Toy(RuleSet):
    system = "toy"
    summary = "One die counts, and the defender takes it on STR or on DEX."
    regimen = PointADay()

    deadly: bool = option(False, "Deadly toys", "With STR and DEX both at 0, the target is dead.")
    telling_die: str = option(
        "highest",
        "Telling die",
        "The one die that counts.",
        choices={"highest": "The highest", "lowest": "The lowest"},
    )
    sting: int = option(0, "Sting", "Points added to every hit.", limits=(0, 9))

    @classmethod
    def presets(cls):
        return [
            Preset("Toy", cls(), "For the nursery."),
            Preset("Toy, nasty", cls(deadly=True, telling_die="lowest", sting=3), "For bullies."),
        ]

    def _rolls(self, armour):
        return Rolls(each_die=True)

    def _hit(self, target, full, blow):
        roll = blow.damage_roll()
        if not roll.faces:
            raise BadInput("dice", "One die counts, so type each, not their sum.")
        face = max(roll.faces) if self.telling_die == "highest" else min(roll.faces)
        die, points = (roll.faces.index(face),), self.points(face, blow)
        choices = tuple(
            Choice((), a, self._outcome(target, a, full), losses_in_words(losses(target, a)))
            for a in results(target, points)
        )
        taken = blow.choose(choices)
        words = f"The {self.telling_die} die tells, for {points} in all."
        steps = [
            roll_step(blow.damage, roll),
            Step("total", words, Source.REFEREE, die, points=points),
        ]
        for stat, lost in losses(target, taken.after).items():
            was, text = target[stat], f"{stat.upper()} takes {lost}."
            steps.append(Step("land", text, Source.RULING, die, stat, None, lost, was, was - lost))
        steps.append(Step("outcome", f"{taken.outcome.label}.", Source.REFEREE))
        return blow.hit(target, taken.outcome, steps, after=taken.after, choices=choices)

    def points(self, face, blow):
        return max(0, face + self.sting + blow.damage.modifier - blow.armour)

    def _counting(self, target, full, blow, aim):
        points = Counter()
        for face in range(1, SIDES + 1):
            as_telling = face if self.telling_die == "highest" else SIDES + 1 - face
            ways = as_telling**blow.damage.dice - (as_telling - 1) ** blow.damage.dice
            points[self.points(face, blow)] += ways
        return ToyCounting(self, target, points)

    def _is_down(self, hit):
        return hit.after.zeros > 0

    def _outcome(self, before, after, full):
        if after == before:
            return Outcome.NO_EFFECT
        if self.deadly and not any(after[stat] for stat in EXPOSED):
            return Outcome.DEAD
        return Outcome.UNCONSCIOUS if after.zeros else Outcome.HURT


def results(target, points):
    """Kindest first: the higher value takes the points. One at 0 cannot, unless both are."""
    stats = sorted(filter(target.__getitem__, EXPOSED), key=target.__getitem__, reverse=True)
    left = [target.with_values({stat: max(0, target[stat] - points)}) for stat in stats]
    return list(dict.fromkeys(left)) or [target]


@dataclass(frozen=True)
class ToyCounting(Counting):
    rules: Toy
    target: Characteristics
    ways: Counter

    def _after(self, target):
        return [(results(target, points)[0], ways) for points, ways in self.ways.items()]

    def outcomes(self):
        was = self.target
        return chances((self.rules._outcome(was, a, was), ways) for a, ways in self._after(was))

    def points(self):
        was = self.target
        return chances((sum(losses(was, a).values()), ways) for a, ways in self._after(was))

    def standing(self, hits):
        def moves(state):
            cases = self._after(in_state(self.target, state))
            return [(state - state_of(after), ways) for after, ways in cases if not after.zeros]

        return curve(state_of(self.target), moves, self.ways.total(), hits)


@pytest.fixture
def toy():
    """The toy system's class, registered for this test alone."""
    register(Toy)
    yield Toy
    unregister(Toy)
    REGIMENS.pop(Toy.regimen.name, None)

"""What every damage system offers. A new system is a subclass in a module of its own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any, ClassVar

from rules.characteristics import Characteristics, Creature, Target, parse_target
from rules.dice import Damage
from rules.errors import BadInput
from rules.hit import Hit, Outcome, Source, Step
from rules.systems.blow import Blow
from rules.systems.creature import hit_creature


class RuleSet(ABC):
    system: ClassVar[str]

    def resolve(
        self,
        target: Target | str,
        damage: Damage | str | int,
        *,
        armour: int = 0,
        dice: Sequence[int] | str | None = None,
        full: Characteristics | str | None = None,
        margin: int = 0,
        stopped: Sequence[int] | None = None,
        random_stat: str | None = None,
        check: int | None = None,
        roller: Random | None = None,
    ) -> Hit:
        """Work out one hit. A roll that is needed and not given comes from `roller`."""
        target = read_target(target, "target")
        roller = roller or SystemRandom()
        blow = Blow(Damage.parse(damage), armour, margin, roller, dice, stopped, random_stat, check)
        if margin < 0:
            missed = Step("outcome", "The attack misses.", Source.TRAVELLER)
            return blow.hit(target, Outcome.MISS, [missed])
        if isinstance(target, Creature):
            return hit_creature(target, blow)
        return self._hit(target, read_full(full, target), blow)

    def as_dict(self) -> dict[str, Any]:
        """The system and its options, as the API spells them. `rule_set` reads this back."""
        return {"system": self.system, **vars(self)}

    @abstractmethod
    def _hit(self, target: Characteristics, full: Characteristics, blow: Blow) -> Hit: ...


def read_target(target: Target | str, field: str) -> Target:
    if isinstance(target, Target):
        return target
    try:
        return parse_target(target)
    except BadInput as error:
        raise BadInput(field, error.message) from None


def read_full(full: Characteristics | str | None, target: Characteristics) -> Characteristics:
    values = target if full is None else read_target(full, "full")
    if not isinstance(values, Characteristics):
        raise BadInput("full", "A character's full values are a UPP, not a creature's hits.")
    return values

"""One blow before any system has judged it: the weapon, the armour and the rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rules.attack import MOST_MARGIN
from rules.characteristics import PHYSICAL, Stat, Target
from rules.dice import MOST_ARMOUR, Damage, Roll, roll
from rules.errors import BadInput, quoted, whole
from rules.hit import Hit, Outcome, Step


@dataclass
class Blow:
    """Hands out each roll when a system asks, so that the hit records only those it needed."""

    damage: Damage
    armour: int
    margin: int
    roller: Random
    dice: Sequence[int] | str | None = None
    stopped: Sequence[int] | None = None
    random_stat: str | None = None
    check: int | None = None
    _used: dict[str, Any] = field(default_factory=dict)
    _rolled: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_armour(self.armour)
        whole("margin", self.margin, -MOST_MARGIN, MOST_MARGIN, "The margin")
        if self.dice is not None:
            Roll.read(self.dice, self.damage)
        elif self.stopped:
            raise BadInput("stopped", "To choose the stopped dice, give the dice too.")

    def damage_roll(self) -> Roll:
        if self.dice is None:
            self.dice = roll(self.damage.dice, self.roller)
            self._rolled.append("dice")
        fallen = Roll.read(self.dice, self.damage)
        self._used |= {"dice": fallen.faces, "dice_sum": fallen.sum}
        return fallen

    def physical_stat(self) -> Stat:
        if self.random_stat is None:
            self.random_stat = self.roller.choice(PHYSICAL)
            self._rolled.append("random_stat")
        name = str(self.random_stat).strip().lower()
        if name not in PHYSICAL:
            raise BadInput(
                "random_stat", f"The random stat is STR, DEX or END, not {quoted(name)}."
            )
        self._used["random_stat"] = Stat(name)
        return Stat(name)

    def knock_out_throw(self) -> int:
        if self.check is None:
            self.check = sum(roll(2, self.roller))
            self._rolled.append("check")
        self._used["check"] = whole("check", self.check, 2, 12, "The knock-out check")
        return self.check

    def hit(self, target: Target, outcome: Outcome, steps: Sequence[Step], **found: Any) -> Hit:
        return Hit(
            outcome=outcome,
            steps=tuple(steps),
            before=target,
            damage=self.damage,
            armour=self.armour,
            margin=self.margin,
            rolled=tuple(self._rolled),
            **{"after": target, "label": outcome.label, **self._used, **found},
        )


def check_armour(rating: int) -> int:
    return whole("armour", rating, 0, MOST_ARMOUR, "The armour rating")

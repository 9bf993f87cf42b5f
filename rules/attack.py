"""The attack throw: 2D + DM, against 8."""

from dataclasses import dataclass

from rules.errors import whole
from rules.hit import Source, Step

TO_HIT = 8
EXCEPTIONAL_MARGIN = 4
MOST_DM = 99
MOST_MARGIN = 999


@dataclass(frozen=True)
class AttackThrow:
    throw: int
    dm: int = 0
    skill: int = 0
    penalty: int = 0

    def __post_init__(self) -> None:
        whole("throw", self.throw, 2, 12, "The attack throw")
        whole("dm", self.dm, -MOST_DM, MOST_DM, "The DM")

    @property
    def total(self) -> int:
        return self.throw + self.skill + self.dm + self.penalty

    @property
    def margin(self) -> int:
        return max(-MOST_MARGIN, self.total - TO_HIT)

    @property
    def step(self) -> Step:
        parts = {"skill": self.skill, "DM": self.dm, "wounds": self.penalty}
        added = "".join(f", {name} {value:+}" for name, value in parts.items() if value)
        result = f"a hit by {self.margin}" if self.margin >= 0 else f"a miss by {-self.margin}"
        text = f"The attack throw is {self.throw}{added}: {self.total} against {TO_HIT}, {result}."
        return Step("attack", text, Source.TRAVELLER, points=self.total)

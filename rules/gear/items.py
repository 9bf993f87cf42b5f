from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from rules.armour import check_armour
from rules.dice import Damage
from rules.gear.figures import ClassicDMs
from rules.hit import Penetration


@dataclass(frozen=True)
class Weapon:
    """A weapon. `weapon_class` is its row of Cepheus's ranges, and `source` credits its DMs."""

    name: str
    damage: Damage
    skill: str = ""
    laser: bool = False
    _: KW_ONLY
    melee: bool = False
    penetration: Penetration = Penetration.NORMAL
    magazine: int | None = None
    cepheus_damage: Damage | None = None
    weapon_class: str = ""
    classic_dms: ClassicDMs = ClassicDMs()
    source: str = ""


@dataclass(frozen=True)
class Armour:
    """A suit. `column` is its place in Classic's armour DMs, and a `layer` goes with another."""

    name: str
    rating: int
    source: str = ""
    laser_rating: int | None = None
    _: KW_ONLY
    flexible: bool = False
    column: str = "none"
    points: int | None = None
    laser_points: int | None = None
    layer: bool = False

    def __post_init__(self) -> None:
        for figure in (self.rating, self.laser_rating, self.points, self.laser_points):
            check_armour(figure or 0)

    def against(self, laser: bool) -> int:
        """Its rating, against a laser or against anything else."""
        return _either(self.rating, self.laser_rating, laser)

    def points_against(self, laser: bool) -> int:
        """The points that it takes off a total. With none of its own, they are its rating."""
        points = self.against(laser) if self.points is None else self.points
        return _either(points, self.laser_points, laser)


def _either(usual: int, against_lasers: int | None, laser: bool) -> int:
    return against_lasers if laser and against_lasers is not None else usual


class Protection(NamedTuple):
    """The armour that a blow meets. `suit` is the layer that counts."""

    armour: int = 0
    penetration: Penetration = Penetration.NORMAL
    bruising: bool = False
    suit: Armour | None = None

    @classmethod
    def of(cls, armour: int, weapon: Weapon | None, suit: Armour | None) -> "Protection":
        """How a weapon meets a suit, whose figure under the rules in force is `armour`."""
        laser = bool(weapon and weapon.laser)
        proof = laser and suit is not None and suit.laser_rating is not None
        penetration = weapon.penetration if weapon and not proof else Penetration.NORMAL
        return cls(armour, penetration, bool(suit and suit.flexible and not laser), suit)

    def as_asked(self) -> dict[str, Any]:
        """As arguments for `resolve` and the odds."""
        return {"armour": self.armour, "penetration": self.penetration, "bruising": self.bruising}

from dataclasses import KW_ONLY, dataclass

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

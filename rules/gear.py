"""Starter weapons and armour. A campaign gets its own copies to edit."""

from dataclasses import dataclass

from rules.dice import Damage


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: Damage
    skill: str
    laser: bool = False


@dataclass(frozen=True)
class Armour:
    name: str
    rating: int
    source: str
    laser_rating: int | None = None

    def against(self, laser: bool) -> int:
        return self.laser_rating if laser and self.laser_rating is not None else self.rating


_BY_DICE_AND_SKILL = {
    (1, "Brawling"): "Hands",
    (1, "Blade Combat"): "Foil",
    (2, "Blade Combat"): "Dagger, Blade, Sword, Spear, Cudgel",
    (2, "Brawling"): "Claws, Teeth",
    (3, "Blade Combat"): "Cutlass, Bayonet, Halberd, Pike",
    (3, "Gun Combat"): "Body pistol, Automatic pistol, Revolver, Carbine, Rifle, Automatic rifle, "
    "Submachine gun, Assault rifle",
    (4, "Blade Combat"): "Broadsword",
    (4, "Gun Combat"): "Shotgun, Laser carbine, Gauss rifle",
    (5, "Gun Combat"): "Laser rifle",
    (10, "High Energy Weapons"): "PGMP-12",
    (16, "High Energy Weapons"): "FGMP-15",
}
WEAPONS = tuple(
    Weapon(name, Damage(dice), skill, laser=name.startswith("Laser"))
    for (dice, skill), names in _BY_DICE_AND_SKILL.items()
    for name in names.split(", ")
)

_WIGHTMAN = "Mike Wightman's rating"
_OURS = "Sickbay's suggestion"
ARMOUR = (
    Armour("Jack", 1, _OURS),
    Armour("Mesh", 2, _OURS),
    Armour("Flak vest", 3, _WIGHTMAN),
    Armour("Vacc suit", 4, _OURS),
    Armour("Cloth", 6, _WIGHTMAN),
    Armour("Combat armour", 10, _WIGHTMAN),
    Armour("Battle dress", 12, _OURS),
    Armour("Ablat", 1, _OURS, laser_rating=6),
    Armour("Reflec", 0, _OURS, laser_rating=10),
)

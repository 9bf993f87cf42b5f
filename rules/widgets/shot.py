"""Who is hit, with what, and through what."""

from functools import partial
from typing import Any

from ipywidgets import HTML, VBox

from rules.armour import check_armour
from rules.characteristics import Creature, Target, assumption
from rules.dice import Damage
from rules.gear import ARMOUR, WEAPONS, Armour, Weapon
from rules.hit import Penetration
from rules.starter_figures import figures
from rules.systems import DEFAULT, RuleSet
from rules.systems.arguments import read_target
from rules.widgets.controls import (
    number,
    on_change,
    pick,
    pick_one_of,
    restock,
    row,
    show,
    text,
    tick,
)
from rules.widgets.markup import note

NO_ARMOUR = Armour("No armour", 0)
# Not None, which a dropdown shows as a blank.
OTHER = ("Other", "")


def stops_damage(rules: RuleSet, target: Target) -> bool:
    """Whether armour lessens a hit. It is tried on a light one, where any that does will show."""
    sample = Creature(12, 5) if isinstance(target, Creature) else "777777"
    return rules.points_lost(sample, "2D") != rules.points_lost(sample, "2D", armour=1)


class Shot(VBox):
    """Controls for a target and gear. Picking gear fills in figures, and typing picks "Other"."""

    def __init__(self, target: str, weapon: str, armour: int, rules: RuleSet = DEFAULT) -> None:
        """`weapon` is a starter weapon's name, or damage such as 3D-3."""
        # The last weapon that was picked, so that a laser with another damage is still a laser.
        self.wielded = next((w for w in WEAPONS if w.name.lower() == weapon.lower()), None)
        suits = (NO_ARMOUR, *ARMOUR)
        worn = (suit for suit in suits if figures(rules, self.wielded, suit)["armour"] == armour)
        self.upp = text("Target (UPP)", target)
        self.weapon = pick("Weapon", _weapons(rules), 180, value=self.wielded or "")
        self.suit = pick(
            "Armour", [OTHER, *((s.name, s) for s in suits)], 140, value=next(worn, "")
        )
        self.dice, self.rating = text("Damage", weapon, 70), text("Rating", armour, 60)
        self.penetration = pick_one_of("Penetration", Penetration, 100)
        self.bruising = tick("Bruising")
        self._boxes = {
            "damage": (self.dice, self.weapon),
            "armour": (self.rating, self.suit),
            "penetration": (self.penetration, self.weapon),
            "bruising": (self.bruising, self.suit),
        }
        self._filled: dict[str, Any] = {}
        self.assumed = HTML()
        gear = (self.weapon, self.dice, self.suit, self.rating, self.penetration, self.bruising)
        self.inputs = (self.upp, *gear)
        super().__init__([row(*self.inputs), self.assumed])
        for name, (box, _) in self._boxes.items():
            on_change(partial(self._pick_other_if_typed, name), box)

    def read(self, *rule_sets: RuleSet) -> list[dict[str, Any]]:
        """The arguments of `odds` under each rule set. The boxes show the first one's figures."""
        self.wielded = self.weapon.value or self.wielded
        picked = [self._figures(rules) for rules in rule_sets]
        self._fill({name: value for each in reversed(picked) for name, value in each.items()})
        if list(self.weapon.options) != (weapons := _weapons(rule_sets[0])):
            restock(self.weapon, weapons)
        self.assumed.value = ""
        target = read_target(self.upp.value, "target")
        if assumed := assumption(self.upp.value):
            self.assumed.value = note(assumed)
        for box in (self.penetration, self.bruising):
            show(box, any(rules.rolls(target).penetration for rules in rule_sets))
        typed = {
            "target": target,
            "damage": Damage.typed(self.dice.value),
            "armour": check_armour(number(self.rating)),
            "penetration": self.penetration.value,
            "bruising": self.bruising.value,
        }
        return [typed | each for each in picked]

    def _figures(self, rules: RuleSet) -> dict[str, Any]:
        found = figures(rules, self.wielded, self.suit.value or None)
        return {name: value for name, value in found.items() if self._boxes[name][1].value}

    def _fill(self, found: dict[str, Any]) -> None:
        typed = {name: str(found[name]) for name in ("damage", "armour") if name in found}
        self._filled = found | typed
        for name, value in self._filled.items():
            self._boxes[name][0].value = value

    def _pick_other_if_typed(self, name: str) -> None:
        box, picker = self._boxes[name]
        if box.value != self._filled.get(name):
            picker.index = 0


def _weapons(rules: RuleSet) -> list[tuple[str, Weapon | str]]:
    return [OTHER, *((f"{w.name} ({rules.starter_damage(w)})", w) for w in WEAPONS)]

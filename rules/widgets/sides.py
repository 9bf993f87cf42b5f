"""The controls for one side of a fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from ipywidgets import HTML, Dropdown, VBox

from rules.errors import whole
from rules.forecast import Combatant
from rules.forecast.engine import MOST_COMBATANTS
from rules.gear import ARMOUR, UNARMED, WEAPONS
from rules.notation import listed
from rules.widgets.controls import button, number, on_change, pick, row, text
from rules.widgets.markup import render
from rules.widgets.removable import Removable

NO_ARMOUR = "No armour"


class Line(Removable):
    """Some combatants who are alike. What has no control stays as it was given."""

    def __init__(self, given: Combatant, count: int, refresh: Callable[..., None]) -> None:
        self._given = given
        self.name = text("Name", given.name, 110)
        self.count = text("How many", count, 70)
        self.upp = text("UPP or hits", given.upp, 90)
        self.weapon = _gear("Weapon", sorted(w.name for w in WEAPONS), given.weapon or UNARMED, 170)
        suits = [NO_ARMOUR, *(suit.name for suit in ARMOUR)]
        self.suit = _gear("Armour", suits, given.armour or NO_ARMOUR, 130)
        self.skill = text("Skill", given.skill, 50)
        controls = self.name, self.count, self.upp, self.weapon, self.suit, self.skill
        on_change(refresh, *controls)
        super().__init__(controls, refresh)
        self.add_class("sb-line")

    def read(self) -> list[Combatant]:
        name = self.name.value.strip() or "Someone"
        count = whole("how_many", number(self.count, 1), 0, MOST_COMBATANTS, f"{name}: The number")
        one = replace(
            self._given,
            upp=self.upp.value,
            weapon=self.weapon.value,
            armour=None if self.suit.value == NO_ARMOUR else self.suit.value,
            skill=number(self.skill),
        )
        return [replace(one, name=f"{name} {n + 1}" if count > 1 else name) for n in range(count)]


class Side(VBox):
    def __init__(
        self, title: str, given: Sequence[Combatant], refresh: Callable[..., None]
    ) -> None:
        self._refresh = refresh
        self.lines = VBox([Line(one, len([*alike]), refresh) for one, alike in groupby(given)])
        add = button(f"Add to {title.lower()}", lambda: refresh(self._add))
        super().__init__([HTML(render("heading.html", text=title)), self.lines, row(add)])

    def read(self) -> list[Combatant]:
        return [each for line in self.lines.children if line.kept for each in line.read()]

    def _add(self) -> None:
        newcomer = Combatant("Newcomer", "777777", "Revolver")
        self.lines.children += (Line(newcomer, 1, self._refresh),)


def _gear(label: str, names: list[str], given: object, width: int) -> Dropdown:
    """The starter gear, and whatever else was given."""
    options: dict[str, object] = {name: name for name in names}
    layers = given if isinstance(given, list | tuple) else [given]
    own = listed(getattr(each, "name", each) for each in layers)
    control = pick(label, (options | {own: given}).items(), width)
    control.label = own
    return control

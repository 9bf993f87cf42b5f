"""The rolls of one hit. They stay as they are while the reader changes everything else."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from ipywidgets import HBox

from rules.characteristics import PHYSICAL
from rules.dice import MOST_DICE, SIDES, Damage, Roll, roll
from rules.hit import Hit
from rules.widgets.controls import button, number, on_change, pick, row, show, text


class DiceTray(HBox):
    """The typed line holds the dice. The box for each die is another way to edit it."""

    def __init__(self, dice: str, check: int, refresh: Callable[..., None]) -> None:
        self.roller = Random()
        self.line = text("Dice, as typed", dice, 130)
        self.boxes = [pick(f"Die {at + 1}", range(1, SIDES + 1), 48) for at in range(MOST_DICE)]
        self.check = text("Knock-out check (2D)", check, 135)
        self.stat = pick("Random value", [(stat.name, stat) for stat in PHYSICAL], 95)
        self._each = row().add_class("sb-tight")
        self._count = 0
        roll_all = button("Roll", lambda: refresh(self.roll))
        super().__init__([roll_all, self._each, self.line, self.stat, self.check])
        self.add_class("sb-row")
        on_change(refresh, self.line, self.check, self.stat)
        for box in self.boxes:
            on_change(partial(refresh, self._copy_boxes), box)

    def roll(self) -> None:
        self._write(roll(self._count, self.roller))
        self.check.value = str(sum(roll(2, self.roller)))
        self.stat.value = self.roller.choice(PHYSICAL)

    def read(self, damage: Damage) -> dict[str, Any]:
        """The rolls, as `resolve` takes them. A weapon of another size is rolled afresh."""
        resized = self._count != damage.dice and (self._count or not self.line.value)
        self._count = damage.dice
        if resized:
            self.roll()
        faces = Roll.read(self.line.value, damage).faces
        self._each.children = self.boxes[: len(faces)]
        for box, face in zip(self.boxes, faces, strict=False):
            box.value = face
        # The check's box is hidden until a hit uses it, and a slip there has to be seen.
        show(self.check, True)
        return {
            "dice": self.line.value,
            "check": number(self.check),
            "random_stat": self.stat.value,
        }

    def show_used(self, *hits: Hit) -> None:
        show(self.check, any(hit.check for hit in hits))
        show(self.stat, any(hit.random_stat for hit in hits))

    def _copy_boxes(self) -> None:
        self._write(tuple(box.value for box in self._each.children))

    def _write(self, faces: tuple[int, ...]) -> None:
        self.line.value = " ".join(map(str, faces))

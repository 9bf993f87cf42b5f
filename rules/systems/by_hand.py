"""The defender's own placing of a hit, where it lowers only STR, DEX and END."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.characteristics import PHYSICAL, Characteristics
from rules.notation import counted
from rules.systems.states import Physical


def left_with(target: Characteristics, values: Physical) -> Characteristics:
    return target.with_values(dict(zip(PHYSICAL, values, strict=True)))


@dataclass(frozen=True)
class Wish:
    """The characteristics that a defender asks to be `left` with, after a hit of `total`."""

    target: Characteristics
    total: int
    left: Mapping[str, int]

    def among(self, results: Iterable[Physical]) -> list[Physical]:
        """The results that grant this wish, in the order given."""
        if self.obstacle():
            return []
        wanted = [(at, self.left[stat]) for at, stat in enumerate(PHYSICAL) if stat in self.left]
        return [each for each in results if all(each[at] == value for at, value in wanted)]

    def obstacle(self) -> str:
        """Why no split of the total could grant it, whatever the rules. Empty if one could."""
        was = self.target.as_dict()
        for key, value in self.left.items():
            if key not in PHYSICAL and value != was.get(key):
                return f"This hit lowers only STR, DEX and END, not {key.upper()}."
            if value > was[key]:
                return f"{key.upper()} is {was[key]}, and a hit cannot raise it to {value}."
        costs = min(self.total, sum(self.target.physical))
        placed = sum(was[key] - value for key, value in self.left.items())
        room = sum(was[stat] for stat in PHYSICAL if stat not in self.left)
        if placed <= costs <= placed + room:
            return ""
        most = f"at most {placed + room}" if room and placed < costs else placed
        return f"The hit costs {counted(costs, 'point')}, and that places {most}."

"""What is on the table after some of a hit's steps. It reads the steps and judges nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.characteristics import WOUNDABLE
from rules.dice import Damage
from rules.hit import losses_in_words, lost_to
from rules.layout import dealt_by
from rules.notation import counted

# A hit as `Hit.as_dict()` gives it, so that one from a site's history is drawn like any other.
Record = Mapping[str, Any]


@dataclass(frozen=True)
class Die:
    face: int
    state: str
    lane: int | None


@dataclass(frozen=True)
class Spill:
    points: int
    lanes_down: int
    new: bool


@dataclass(frozen=True)
class Lane:
    stat: str
    before: int
    now: int
    spill: Spill | None


@dataclass(frozen=True)
class Scene:
    hit: Record
    shown: int
    undecided: bool = False

    @property
    def steps(self) -> list[Record]:
        return self.hit["steps"][: self.shown]

    def seen(self, *kinds: str) -> list[Record]:
        return [step for step in self.steps if step["kind"] in kinds]

    def figure(self, *kinds: str) -> int | None:
        """The figure that the latest step of these kinds arrived at."""
        return steps[-1]["points"] if (steps := self.seen(*kinds)) else None

    @property
    def total(self) -> int | None:
        return self.figure("total")

    @property
    def dealing(self) -> bool:
        return self.steps[-1]["kind"] in ("deal", "exceptional")

    @cached_property
    def stats(self) -> list[str]:
        """A hit that is judged against a threshold lowers nothing, so it has no bars."""
        if self.hit["threshold"] is not None:
            return []
        return [stat for stat in WOUNDABLE if stat in self.hit["before"]]

    @cached_property
    def lanes(self) -> list[Lane]:
        before = self.hit["before"]
        now = before | {step["stat"]: step["after"] for step in self.seen("land", "spill")}
        return [Lane(stat, before[stat], now[stat], self._spill(stat)) for stat in self.stats]

    @property
    def longest_bar(self) -> int:
        return max(1, *(lane.before for lane in self.lanes))

    @cached_property
    def dice(self) -> list[Die]:
        if not self.seen("roll"):
            return []
        states = dict.fromkeys(self._positions("land"), "landed")
        states |= dict.fromkeys(self._positions("armour"), "stopped")
        if self.undecided and self.seen("armour"):
            ways = [set(choice["stopped"]) for choice in self.hit["choices"]]
            states |= dict.fromkeys(set.union(*ways) - set.intersection(*ways), "tied")
        lanes = {at: self.stats.index(to) for at, to in dealt_by(self.hit, self.steps).items()}
        return [
            Die(face, states.get(at, "rolled"), lanes.get(at))
            for at, face in enumerate(self.hit["dice"])
        ]

    @property
    def shares(self) -> list[Die]:
        """What each value has taken of a fixed wound that is split, as no one die shows it."""
        fixed = Damage.parse(self.hit["damage"]).fixed
        landed = [step for step in self.seen("land") if fixed and not step["dice"]]
        return [Die(step["points"], "landed", self.stats.index(step["stat"])) for step in landed]

    @property
    def verdict(self) -> str:
        return verdict(self.hit) if self.shown == len(self.hit["steps"]) else ""

    def _positions(self, kind: str) -> list[int]:
        return [position for step in self.seen(kind) for position in step["dice"]]

    def _spill(self, stat: str) -> Spill | None:
        if not (steps := [s for s in self.seen("spill", "lost") if s.get("origin") == stat]):
            return None
        lanes_down = self.stats.index(steps[-1].get("stat", stat)) - self.stats.index(stat)
        return Spill(sum(s["points"] for s in steps), lanes_down, steps[-1] is self.steps[-1])


def verdict(hit: Record) -> str:
    return effect(hit["label"], hit["rounds"], hit["penalty"], hit["incapacitated"])


def result(hit: Record) -> str:
    lost = lost_to(hit)
    return f"{verdict(hit)}: loses {losses_in_words(lost)}" if lost else verdict(hit)


def effect(name: str, rounds: int, penalty: int, incapacitated: bool) -> str:
    extras = {
        counted(rounds, "round"): rounds,
        f"penalty {penalty}": penalty,
        "incapacitated": incapacitated,
    }
    return ", ".join([name, *(words for words, applies in extras.items() if applies)])

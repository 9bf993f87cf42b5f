"""A table of bands laid along the totals that it covers for one DT."""

import math
from dataclasses import dataclass
from functools import cached_property
from textwrap import wrap

from rules.scene import outcome_in_words
from rules.systems import RuleSet
from rules.systems.base import Stretch
from rules.widgets.colours import TINTS

MOST_TICKS = 20
LETTERS_A_LINE = 34


@dataclass(frozen=True)
class Span:
    """One band. `first` is None if no total reaches it, and `last` if it has no end."""

    name: str
    start: str
    effect: str
    colour: str
    first: int | None
    last: int | None
    reached: bool

    @property
    def lines(self) -> list[str]:
        return wrap(self.effect, LETTERS_A_LINE)

    @property
    def height(self) -> int:
        return 4 + 15 * max(2, len(self.lines))

    @property
    def totals(self) -> str:
        if not self.first:
            return "no total"
        if not self.last:
            return f"{self.first} or more"
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


@dataclass(frozen=True)
class Ruler:
    rules: RuleSet
    threshold: int
    total: int | None = None

    @cached_property
    def length(self) -> int:
        last_band = max(each.lowest for each in self.rules.ruler(self.threshold))
        return max(last_band + max(3, last_band // 6), self.threshold, self.total or 0)

    @property
    def height(self) -> int:
        return 78 + sum(span.height for span in self.spans)

    @property
    def ticks(self) -> range:
        gap = math.ceil(self.length / MOST_TICKS)
        return range(gap, self.length + 1, gap)

    @property
    def marks(self) -> list[tuple[int, str]]:
        names = enumerate(("DT", "2 DT", "3 DT"), start=1)
        return [(n * self.threshold, name) for n, name in names if self._has_room(n)]

    @cached_property
    def spans(self) -> list[Span]:
        return list(map(self._span, self.rules.ruler(self.threshold)))

    def __str__(self) -> str:
        bands = "; ".join(f"{span.totals}: {span.effect}" for span in self.spans)
        return f"DT {self.threshold}. {bands}."

    def _has_room(self, multiple: int) -> bool:
        crowded = self.length > 10 * self.threshold
        return multiple == 1 or (multiple * self.threshold <= self.length and not crowded)

    def _span(self, stretch: Stretch) -> Span:
        band = stretch.band
        return Span(
            name=band.name,
            start=band.start if band.multiple else "any damage",
            effect=outcome_in_words(band.name, band.rounds, band.penalty, band.incapacitated),
            colour=TINTS[band.outcome],
            first=None if stretch.empty else stretch.lowest,
            last=stretch.highest,
            reached=stretch.holds(self.total),
        )

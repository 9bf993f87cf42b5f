"""The ways to split a total among STR, DEX and END, and which of them is kindest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

from rules.hit import Outcome
from rules.systems.states import Physical, kindness

# Places in a `Physical`, the first to be emptied first.
Order = tuple[int, ...]

STR, DEX, END = range(3)
ANY_ORDER = tuple(permutations((END, STR, DEX)))
END_FIRST = ANY_ORDER[:2]
MILDEST_FIRST = (
    Outcome.HURT,
    Outcome.WOUNDED,
    Outcome.UNCONSCIOUS,
    Outcome.SERIOUSLY_WOUNDED,
    Outcome.DEAD,
)
ZEROS_TO_FALL = 2


@dataclass(frozen=True)
class Defender:
    """Someone who places a hit. `any_order` lets them place all but their first damage freely."""

    values: Physical
    full: Physical
    any_order: bool = True

    @property
    def unhurt(self) -> bool:
        return all(now >= full for now, full in zip(self.values, self.full, strict=True))

    @property
    def free(self) -> bool:
        """Whether they may place this hit as they like."""
        return self.any_order and not self.unhurt

    def outcome(self, after: Physical) -> Outcome:
        return Outcome.NO_EFFECT if after == self.values else MILDEST_FIRST[self._harm(after)]

    def kindness(self, after: Physical) -> tuple[int, ...]:
        """A sort key that is greatest for the result that they would take."""
        return -self._harm(after), *kindness(after)

    def results(self, total: int) -> dict[Physical, Order | None]:
        """The results to offer, kindest first, each with an order of emptying that gives it."""
        found: dict[Physical, Order | None] = {self.kindest(total): None}
        orders = ANY_ORDER if self.free else END_FIRST
        found |= {self._emptied(order, total): order for order in reversed(orders)}
        return {after: found[after] for after in sorted(found, key=self.kindness, reverse=True)}

    def kindest(self, total: int) -> Physical:
        ends_first = (self._emptied(order, total) for order in END_FIRST)
        return max(self.splits(total) if self.free else ends_first, key=self.kindness)

    def splits(self, total: int) -> Iterator[Physical]:
        """Every way to lose the total."""
        left = max(0, sum(self.values) - total)
        for strength in range(self.values[STR] + 1):
            for dexterity in range(self.values[DEX] + 1):
                if 0 <= (endurance := left - strength - dexterity) <= self.values[END]:
                    yield strength, dexterity, endurance

    def _harm(self, after: Physical) -> int:
        """The outcome's place in MILDEST_FIRST."""
        if (zeros := after.count(0)) == len(after):
            return len(MILDEST_FIRST) - 1
        full = self.full
        all_below = after[STR] < full[STR] and after[DEX] < full[DEX] and after[END] < full[END]
        return 2 * (zeros == ZEROS_TO_FALL) + all_below

    def _emptied(self, order: Iterable[int], total: int) -> Physical:
        after = list(self.values)
        for at in order:
            lost = min(total, after[at])
            after[at], total = after[at] - lost, total - lost
        return after[STR], after[DEX], after[END]

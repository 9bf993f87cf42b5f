"""The odds under Classic, for first blood and for a hit that the defender places."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import permutations

from rules.armour import Armoured
from rules.dice import SIDES, Damage
from rules.hit import Outcome
from rules.odds.chances import Counting, chances
from rules.odds.curve import curve
from rules.odds.totals import totals
from rules.systems.classic.odds import first_blood
from rules.systems.classic.odds.kinds import kinds, starts, sums_of_dice
from rules.systems.classic.odds.moves import PICKS, Moves
from rules.systems.classic.placing import STRIDE
from rules.systems.classic.wounding import BY_ZEROS
from rules.systems.states import Physical, pack


@dataclass(frozen=True)
class ClassicCounting(Counting):
    values: Physical
    damage: Damage
    first: bool

    def outcomes(self) -> dict[Outcome, Fraction]:
        if not any(self.values):
            return {Outcome.NO_EFFECT: Fraction(1)}
        # The rolls that do nothing, then those that leave at most 0, 1, 2 and 3 zeros.
        nothing = self._below(1)
        within = self._first_blood() if self.first else self._placed()
        ladder = [nothing, *(max(nothing, ways) for ways in within)]
        ladder += [self._below(sum(self.values)), self._totals.total()]
        rungs = (ways - fewer for fewer, ways in zip([0, *ladder], ladder, strict=False))
        return chances(zip((Outcome.NO_EFFECT, *BY_ZEROS), rungs, strict=True))

    def points(self) -> dict[int, Fraction]:
        return chances((min(total, sum(self.values)), n) for total, n in self._totals.items())

    def standing(self, hits: int) -> list[Fraction]:
        rolls, harmless = self._totals.total(), self._totals[0]
        # A weapon that can do nothing needs no counting, and so meets no limit.
        if harmless == rolls:
            return [Fraction(1)] * (hits + 1)
        moves = Moves(self.values, self.damage, self._totals, self.first)
        return curve(pack(*self.values), moves, PICKS * rolls, hits, PICKS * harmless)

    @cached_property
    def _totals(self) -> Counter[int]:
        return totals(Armoured(self.damage, 0))

    def _below(self, points: int) -> int:
        """The rolls that total less than `points`."""
        return sum(ways for total, ways in self._totals.items() if total < points)

    def _first_blood(self) -> tuple[Fraction | int, Fraction | int]:
        """The rolls that leave no zero, and at most one, as a mean over the random picks."""
        alive = [value for value in self.values if value]
        holds = Fraction(sum(map(self._below, alive)), len(alive))
        if len(alive) == 3:
            return holds, holds + first_blood.one_zero(self.values, self.damage)
        return 0, holds if len(alive) == 2 else 0

    def _placed(self) -> tuple[int, int]:
        """The rolls that a defender can take with no zero, and with at most one."""
        least, middle, most = sorted(self.values)
        return self._no_zero() if least else 0, self._one_zero() if middle else 0

    def _no_zero(self) -> int:
        """The rolls that can be placed with no zero. Only totals near the limit are in doubt."""
        least, middle, most = (value - 1 for value in sorted(self.values))
        room = least + middle + most
        # Once the first die has a place, filling each in turn wastes less than a die.
        doubtful = range(room - 2 * (SIDES - 1) + 1, room + 1)
        sums = sums_of_dice(self.damage.dice)
        fit = sum(
            ways * rolls
            for (left, first), ways in starts(self.damage).items()
            for pips, rolls in sums[left].items()
            if first <= most and first + pips < doubtful.start
        )
        for total, ways_by_shares in kinds(self.damage, doubtful, (least, middle)).items():
            enough = sum(
                _span(total - most - to_least, middle) << STRIDE * to_least
                for to_least in range(least + 1)
            )
            fit += sum(ways for shares, ways in ways_by_shares.items() if shares & enough)
        return fit

    def _one_zero(self) -> int:
        """The rolls that can be placed with at most one zero.

        One characteristic is emptied, a second takes whole dice, and the third takes the rest.
        """
        orders = [order for order in permutations(self.values) if all(order[1:])]
        room, largest_die = sum(self.values) - 2, SIDES + max(0, self.damage.modifier)
        doubtful = range(room - (largest_die - 1) + 1, room + 1)
        fit = self._below(doubtful.start)
        for total, ways_by_shares in kinds(self.damage, doubtful, (0, max(self.values))).items():
            enough = 0
            for emptied, second, third in orders:
                enough |= _span(total - emptied - (third - 1), second - 1)
            fit += sum(ways for shares, ways in ways_by_shares.items() if shares & enough)
        return fit


def _span(lowest: int, highest: int) -> int:
    """A number with the bits from `lowest` to `highest` set."""
    lowest = max(0, lowest)
    return (2 << highest) - (1 << lowest) if lowest <= highest else 0

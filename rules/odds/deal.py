"""Counts Rotation's deals, with the defender choosing wherever armour ties.

The dice dealt to one characteristic are its hand, and the points that survive armour its share.
Fix the lowest face that survives, the edge. Then all that matters of a hand is how many dice are
above the edge, their sum, and how many tie with it. Those kinds are few, and NumPy combines them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from rules.dice import SIDES
from rules.odds.totals import sums_above, ties_exactly, ties_or_more
from rules.systems.armour import Armoured

Grid = NDArray[np.integer]
EDGES = range(1, SIDES + 1)
BATCH = 100_000


@dataclass(frozen=True)
class Kinds:
    """The kinds of hand at one edge, those with most ties first.

    `keeping[n]` has the holding that each kind is left with if it keeps n ties, and ends with
    the last kind that has so many.
    """

    above: Grid
    ways: NDArray[np.float64]
    keeping: list[Grid]

    def best(self, ranks: Grid, start: int = 0, stop: int | None = None) -> Grid:
        """Turn the first axis from holdings to kinds, each with the best rank open to it."""
        best = ranks.take(self.keeping[0][start:stop], axis=0)
        for holdings in self.keeping[1:]:
            other = ranks.take(holdings[start:stop], axis=0)
            np.maximum(best[: len(other)], other, out=best[: len(other)])
        return best


class Hand:
    """A holding is what a hand may be left with: a number of dice, and their share.

    Shares above `cap` count as `cap`, or with `drop` are not counted at all.
    """

    def __init__(self, dice: int, kept: int, cap: int, *, drop: bool = False) -> None:
        self.dice, self.kept, self.drop = dice, kept, drop
        self.cap = min(cap, SIDES * min(dice, kept))
        holdings = [
            (count, share)
            for count in range(min(dice, kept) + 1)
            for share in range(min(count, self.cap), min(SIDES * count, self.cap) + 1)
        ]
        self.counts, self.shares = np.array(holdings).T
        places = {holding: place for place, holding in enumerate(holdings)}
        self.kinds = [self._kinds(edge, places) for edge in EDGES]

    def _kinds(self, edge: int, places: dict[tuple[int, int], int]) -> Kinds:
        ties, above, points, ways = zip(*sorted(self._falls(edge), reverse=True), strict=True)
        keeping = [
            [
                places[count + n, min(share + n * edge, self.cap)]
                for tied, count, share in zip(ties, above, points, strict=True)
                if tied >= n
            ]
            for n in range(ties[0] + 1)
        ]
        return Kinds(np.array(above, np.int8), np.array(ways, float), list(map(np.array, keeping)))

    def _falls(self, edge: int) -> Iterator[tuple[int, int, int, int]]:
        """Each kind as its ties, its dice above the edge, their sum, and the ways to roll it."""
        most_above = min(self.dice, self.kept - 1)
        for above, sums in enumerate(sums_above(edge, most_above, self.cap + self.drop)):
            rest, orders = self.dice - above, comb(self.dice, above)
            for points, ways in sums.items():
                # Ties beyond the most that could be kept make no difference.
                most = min(rest, self.kept - above)
                if self.drop:
                    most = min(most, (self.cap - points) // edge)
                for ties in range(most + 1):
                    count = ties_or_more if ties == most else ties_exactly
                    if others := count(rest, edge, ties):
                        yield ties, above, points, orders * ways * others


def hand_sizes(armour: Armoured) -> list[int]:
    return [len(range(first, armour.damage.dice, 3)) for first in range(3)]


def combinations(hands: Sequence[Hand]) -> int:
    """The work that `count_kindest` has to do."""
    return sum(
        prod(len(kinds.ways) for kinds in edge)
        for edge in zip(*(hand.kinds for hand in hands), strict=True)
    )


def count_kindest(hands: Sequence[Hand], ranks: Grid) -> Grid:
    """How many rolls end at each rank, when the defender takes the highest on offer.

    `ranks` is indexed by the three shares. Rank 0 is not counted.
    """
    kept, size = hands[0].kept, int(ranks.max()) + 1
    ranks = ranks.astype(np.min_scalar_type(size))
    for axis, hand in enumerate(hands):
        ranks = ranks.take(hand.shares, axis)
    ranks *= _grid_sum(*(hand.counts.astype(np.int8) for hand in hands)) == kept
    # There are under 2**53 rolls of 20 dice, so floats hold every count exactly.
    rolls = np.zeros(size)
    for first, second, third in zip(*(hand.kinds for hand in hands), strict=True):
        best = second.best(third.best(ranks.transpose(2, 1, 0)).transpose(1, 0, 2))
        best = np.ascontiguousarray(best.transpose(2, 0, 1))
        ways = np.multiply.outer(second.ways, third.ways)
        above = np.add.outer(second.above, third.above)
        step = BATCH // ways.size + 1
        for start in range(0, len(first.ways), step):
            batch = slice(start, start + step)
            chosen = first.best(best, start, start + step)
            # If no tie is kept, this edge is not the lowest face that survives.
            chosen *= above < kept - first.above[batch, None, None]
            weights = np.multiply.outer(first.ways[batch], ways)
            rolls += np.bincount(chosen.ravel(), weights.ravel(), size)
    rolls[0] = 0
    return rolls.astype(np.int64)


def _grid_sum(first: Grid, second: Grid, third: Grid) -> Grid:
    return first[:, None, None] + (second[:, None] + third)


def points_by_share(hands: Sequence[Hand], net: int) -> list[Grid]:
    """The points for STR, DEX and END, as grids over the three shares, once `net` has acted."""
    points = []
    left: int | Grid = net
    for share in np.ix_(*(np.arange(hand.cap + 1) for hand in hands)):
        if net:
            change = np.maximum(left, -share) * (share > 0)
            share, left = share + change, left - change
        points.append(share)
    return points

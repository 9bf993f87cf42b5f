"""Sorts the rolls of a hand, the dice that Rotation deals to one characteristic, into kinds.

A hand's *share* is the points that survive armour, and the *edge* is the lowest face that does.
Once the edge is fixed, all that matters of a hand is how many dice are above it, their sum, and
how many tie with it. So a hand's thousands of rolls fall into a few kinds.
"""

from collections.abc import Iterator
from itertools import zip_longest
from math import comb
from typing import NamedTuple

import numpy as np

from rules.armour import Armoured
from rules.dice import SIDES
from rules.odds.totals import EDGES, sums_above, ways_to_tie
from rules.systems.states import Numbers


class Kinds(NamedTuple):
    """The kinds of a hand at one edge, those with most options first.

    `options[n]` has each kind's nth option, as a place among the hand's holdings. It ends with
    the last kind that has so many.
    """

    above: Numbers
    ways: Numbers
    options: list[Numbers]
    most_kept: int


class Hand:
    """One hand's kinds and *holdings*: what armour may leave, as a number of dice and a share.

    A share above `cap` counts as `cap`, or with `drop` is not counted at all.
    """

    def __init__(self, dice: int, armour: Armoured, cap: int, *, drop: bool) -> None:
        self.dice, self.kept, self.drop = dice, armour.kept, drop
        self.fewest, self.most = max(0, dice - armour.stops), min(dice, self.kept)
        self.cap = cap
        counts: list[int] = []
        shares: list[int] = []
        # A holding's place is its share plus the offset for its number of dice.
        self._offsets = {}
        for count in range(self.fewest, self.most + 1):
            possible = range(min(count, cap), min(SIDES * count, cap) + 1)
            self._offsets[count] = len(shares) - possible.start
            counts += [count] * len(possible)
            shares += possible
        self.counts, self.shares = np.array(counts, np.int8), np.array(shares)
        if armour.bruises:
            # Each die does 1 point anyway, so a share is what its dice do beyond that.
            # One is added, since a plus joins the first hand that has a die, even a 1.
            self.shares = (np.maximum(self.shares - self.counts, 0) + 1) * (self.counts > 0)
        self.kinds = [self._kinds(edge) for edge in EDGES] if armour.stops else [self._whole()]

    def _whole(self) -> Kinds:
        """The kinds when no die is stopped: one for each sum."""
        *_, sums = sums_above(0, self.dice, self.cap + self.drop)
        ways = np.array([sums.get(share, 0) for share in self.shares.tolist()], float)
        return Kinds(np.zeros(len(ways), np.int8), ways, [np.arange(len(ways))], self.dice)

    def _kinds(self, edge: int) -> Kinds:
        falls = sorted(self._each_kind(edge), key=len, reverse=True) or [(0, 0, 0, 0)]
        above, ways, kept, *columns = zip_longest(*falls)
        options = [np.array(c[: c.index(None)] if c[-1] is None else c) for c in columns]
        return Kinds(np.array(above, np.int8), np.array(ways, float), options, max(kept))

    def _each_kind(self, edge: int) -> Iterator[tuple[int, ...]]:
        """Each kind: its dice above the edge, its ways, the most dice it keeps, and its options."""
        cap, offsets = self.cap, self._offsets
        most_above = min(self.dice, self.kept - 1)
        for above, sums in enumerate(sums_above(edge, most_above, cap + self.drop)):
            orders, to_tie = comb(self.dice, above), ways_to_tie(self.dice - above, edge)
            fewest, most = max(0, self.fewest - above), self.most - above
            for points, ways in sums.items():
                last = min(most, (cap - points) // edge) if self.drop else most
                places = []
                for ties in range(fewest, last + 1):
                    share = points + ties * edge
                    places.append(offsets[above + ties] + (share if share < cap else cap))
                    # Ties beyond the most that could be kept make no difference.
                    if others := sum(to_tie[last:]) if ties == last else to_tie[ties]:
                        yield above, orders * ways * others, above + ties, *places

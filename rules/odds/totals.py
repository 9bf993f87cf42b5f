"""The damage total: the dice that armour lets through, as one sum."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import comb

from rules.armour import Armoured
from rules.dice import SIDES

# An edge is the lowest face that survives armour. Each die is above it, ties with it or is below.
EDGES = range(1, SIDES + 1)


def totals(armour: Armoured) -> Counter[int]:
    """How many rolls give each total, with the modifier and all that armour does in it."""
    least, bruises = (1, armour.stops) if armour.bruises else (0, 0)
    dice, kept, net = armour.damage.dice, armour.kept, armour.net
    if armour.damage.points:
        return Counter([max(least, armour.damage.points + net)])
    found: Counter[int] = Counter()
    if not armour.stops:
        *_, plain = sums_above(0, dice, SIDES * dice)
        for points, ways in plain.items():
            found[max(least, points + net)] += ways
        return found
    for edge in EDGES:
        for above, sums in enumerate(sums_above(edge, kept - 1, SIDES * kept)):
            ties = kept - above
            others = comb(dice, above) * sum(ways_to_tie(dice - above, edge)[ties:])
            for points, ways in sums.items():
                found[max(least, points + ties * edge + net) + bruises] += ways * others
    return found


def sums_above(edge: int, most_dice: int, cap: int) -> Iterator[dict[int, int]]:
    """For 0, 1, ... dice that all beat `edge`, the ways to make each sum, counted up to `cap`."""
    sums = {0: 1}
    yield sums
    for _ in range(most_dice):
        fewer, sums = sums, {}
        for points, ways in fewer.items():
            for more in range(points + edge + 1, points + SIDES + 1):
                capped = more if more < cap else cap
                sums[capped] = sums.get(capped, 0) + ways
        yield sums


@cache
def ways_to_tie(dice: int, edge: int) -> tuple[int, ...]:
    """The ways for 0, 1, ... of the dice to show `edge`, and the rest less."""
    return tuple(comb(dice, ties) * (edge - 1) ** (dice - ties) for ties in range(dice + 1))

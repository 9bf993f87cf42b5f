"""The damage total: the dice that armour lets through, as one sum."""

from collections import Counter
from collections.abc import Iterator
from math import comb

from rules.dice import SIDES
from rules.systems.armour import Armoured


def totals(armour: Armoured) -> Counter[int]:
    """How many rolls give each total, with the modifier and unused armour in it."""
    dice, kept, net = armour.damage.dice, armour.kept, armour.net
    found: Counter[int] = Counter()
    # `edge` is the lowest face that survives. Dice that show it fill the places left over.
    for edge in range(1, SIDES + 1):
        for above, sums in enumerate(sums_above(edge, kept - 1)):
            ties = kept - above
            others = comb(dice, above) * ties_or_more(dice - above, edge, ties)
            for points, ways in sums.items():
                found[max(0, points + ties * edge + net)] += ways * others
    return found


def sums_above(edge: int, most_dice: int, cap: int = 999) -> Iterator[dict[int, int]]:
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


def ties_exactly(dice: int, edge: int, ties: int) -> int:
    """The ways for `ties` of the dice to show `edge`, and the rest less."""
    return comb(dice, ties) * (edge - 1) ** (dice - ties)


def ties_or_more(dice: int, edge: int, ties: int) -> int:
    return sum(ties_exactly(dice, edge, more) for more in range(ties, dice + 1))

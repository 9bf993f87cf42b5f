"""How often first blood empties just one characteristic."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

from rules.dice import SIDES, Damage
from rules.systems.classic.odds.kinds import FACES, sums_of_dice
from rules.systems.states import Physical


def one_zero(values: Physical, damage: Damage) -> Fraction:
    """The rolls that leave one zero in someone who has none, as a mean over the random picks."""
    sums = sums_of_dice(damage.dice)

    @cache
    def below(dice: int, points: int) -> int:
        return sum(ways for pips, ways in sums[dice].items() if pips < points)

    @cache
    def both_hold(dice: int, one: int, other: int) -> int:
        """The ways to roll dice and toss each to one of two characteristics, and empty neither."""
        return sum(comb(dice, n) * below(n, one) * below(dice - n, other) for n in range(dice + 1))

    found = 0
    for at, struck in enumerate(values):
        one, other = values[:at] + values[at + 1 :]
        # The modifier acts on the first dice, which all go to the one that is struck.
        for (used, rest), ways in _emptyings(struck - damage.modifier, sums).items():
            left = damage.dice - used
            held = both_hold(left, one - rest, other) + both_hold(left, one, other - rest)
            found += ways * held * 2 ** (used - 1)
    return Fraction(found, len(values) * 2**damage.dice)


def _emptyings(pips: int, sums: list[Counter[int]]) -> Counter[tuple[int, int]]:
    """The ways to roll until `pips` are reached, by the dice used and the points to spare."""
    found = Counter({(1, face - pips): 1 for face in FACES if face >= pips})
    for dice, ways in enumerate(sums[1:-1], start=2):
        for short in range(1, SIDES + 1):
            for face in FACES[short - 1 :] if ways[pips - short] else ():
                found[dice, face - short] += ways[pips - short]
    return found

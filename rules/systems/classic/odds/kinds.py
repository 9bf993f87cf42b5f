"""Sorts rolls into kinds: those that have the same total, and can be shared out alike."""

from collections import Counter, defaultdict
from math import comb

from rules.dice import SIDES, Damage
from rules.odds.totals import sums_above
from rules.systems.classic.placing import STRIDE

FACES = range(1, SIDES + 1)


def sums_of_dice(most: int) -> list[Counter[int]]:
    """For 0, 1, ... `most` dice, the ways to roll each sum."""
    return [Counter(sums) for sums in sums_above(0, most, SIDES * most)]


def kinds(damage: Damage, totals: range, most: tuple[int, int]) -> dict[int, dict[int, int]]:
    """For each of `totals`, the ways to roll each set of shares, as `placing` writes them.

    A set holds only the shares that give the first two characteristics no more than `most`.
    """
    row = (2 << most[1]) - 1
    allowed = sum(row << STRIDE * points for points in range(most[0] + 1))

    def with_die(shares: int, points: int) -> int:
        return (shares | shares << points | shares << STRIDE * points) & allowed

    # The dice still to roll, the total so far, and its shares.
    rolls = {(left, first, with_die(1, first)): n for (left, first), n in starts(damage).items()}
    for face in FACES:
        before, rolls = rolls, defaultdict(int)
        for (left, total, shares), ways in before.items():
            for count in range(left + 1):
                rest, points = left - count, total + count * face
                if points + rest * SIDES < totals.start:
                    break
                if points + rest * (face + 1) < totals.stop and (face < SIDES or not rest):
                    rolls[rest, points, shares] += ways * comb(left, count)
                shares = with_die(shares, face)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for (_, total, shares), ways in rolls.items():
        found[total][shares] = ways
    return found


def starts(damage: Damage) -> Counter[tuple[int, int]]:
    """The ways to roll until the modifier is used up, by the dice left and the points so far."""
    if not damage.modifier:
        return Counter({(damage.dice, 0): 1})
    found: Counter[tuple[int, int]] = Counter()
    pending = Counter({damage.modifier: 1})
    for left in reversed(range(damage.dice)):
        before, pending = pending, Counter()
        for modifier, ways in before.items():
            for face in FACES:
                if face + modifier >= 0 or not left:
                    found[left, max(0, face + modifier)] += ways
                else:
                    pending[face + modifier] += ways
    return found

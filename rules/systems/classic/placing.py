"""What a defender can make of a hit, by giving each die whole to STR, DEX or END."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from rules.systems.states import Physical

# A set of shares is one big number, with bit `STRIDE * to_str + to_dex` set for each share in it.
# The rest of the points are END's. No hit has this many.
STRIDE = 256


def results(values: Physical, pips: Sequence[int]) -> set[Physical]:
    """Every STR, DEX and END that the defender can be left with, by dice of these `pips`."""
    total, shares = sum(pips), list(_shares(pips))
    strength, dexterity, endurance = values
    found = {
        (strength - to_str, dexterity - to_dex, endurance - to_end)
        for to_str, to_dex, to_end in shares
        if to_str <= strength and to_dex <= dexterity and to_end <= endurance
    }
    # A spill goes to one place, so another takes only whole dice, unless that is emptied too.
    for whole_dice in {share[0] for share in shares}:
        for order in permutations(range(3)):
            left, rest = list(values), total - whole_dice
            left[order[-1]] -= whole_dice
            if left[order[-1]] >= 0:
                for at in order:
                    left[at], rest = max(0, left[at] - rest), max(0, rest - left[at])
                found.add((left[0], left[1], left[2]))
    return found


def way_to(values: Physical, after: Physical, pips: Sequence[int]) -> list[int]:
    """Where to put each die to reach one of the `results`, so that the least spills."""
    lost = [was - now for was, now in zip(values, after, strict=True)]

    def fits(share: Physical) -> bool:
        beyond = [
            points - loss for points, loss, now in zip(share, lost, after, strict=True) if now
        ]
        return max(beyond, default=0) <= 0 and sum(map(bool, beyond)) <= 1

    def spilt(share: Physical) -> tuple[int, int]:
        on_zeros = sum(points for points, was in zip(share, values, strict=True) if not was)
        return on_zeros, sum(max(0, n - loss) for n, loss in zip(share, lost, strict=True))

    to_str, to_dex, _ = min(filter(fits, _shares(pips)), key=spilt)
    bit, way = STRIDE * to_str + to_dex, []
    for die, points in enumerate(pips):
        later = share_bits(pips[die + 1 :])
        moves = (STRIDE * points, points, 0)
        at = next(at for at, move in enumerate(moves) if move <= bit and later >> bit - move & 1)
        bit -= moves[at]
        way.append(at)
    return way


def _shares(pips: Sequence[int]) -> Iterator[Physical]:
    """The points that whole dice can bring to STR, DEX and END."""
    total, bits = sum(pips), share_bits(pips)
    for digit in re.finditer("1", f"{bits:b}"[::-1]):
        to_str, to_dex = divmod(digit.start(), STRIDE)
        yield to_str, to_dex, total - to_str - to_dex


def share_bits(pips: Sequence[int]) -> int:
    """The set of shares that whole dice can make."""
    bits = 1
    for points in pips:
        bits |= bits << points | bits << STRIDE * points
    return bits


def kindest_first(
    leads: Sequence[int], total: int, lowest: int
) -> Iterator[tuple[int, int, int, int]]:
    """Every way to lose `total` and stay up, kindest first.

    Each is the drop in the lowest characteristic, and the losses from STR, DEX and END. `leads`
    are what those have over the `lowest`.
    """
    for drop in range(max(0, (total - sum(leads) + 2) // 3), lowest):
        s, d, e = leads[0] + drop, leads[1] + drop, leads[2] + drop
        for to_end in range(max(0, total - s - d), min(e, total) + 1):
            rest = total - to_end
            least, most = rest - s if rest > s else 0, d if d < rest else rest
            # A loss that takes nothing to the new lowest has come up at a smaller drop.
            for to_dex in range(least, most + 1) if to_end == e else (least, most):
                yield drop, rest - to_dex, to_dex, to_end

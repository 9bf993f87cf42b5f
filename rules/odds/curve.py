"""The chance of staying up through many hits, with the wounds carried from each to the next."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise
from math import prod

from rules.errors import BadInput

LONGEST_CURVE = 10
MOST_STATES = 4096

# What one hit takes off the number of a target's state, and how many rolls do that.
Move = tuple[int, int]


def curve(
    start: int, moves: Callable[[int], Iterable[Move]], rolls: int, hits: int, harmless: int = 0
) -> list[Fraction]:
    """The chance of still being up after 0, 1, ... `hits` hits, each of which has `rolls` rolls.

    A state is a number that wounds lower, and `moves` lists the hits that leave it standing.
    It may leave out `harmless` rolls that do nothing in any state, which saves time.
    """
    if not (harmful := rolls - harmless):
        return [Fraction(1)] * (hits + 1)
    # One integer holds the ways to reach a state in 0, 1, ... hits, in `bits` bits each.
    # So a state is visited once, and one multiplication moves all its counts on.
    bits = (harmful**hits).bit_length()
    within_hits = (1 << bits * (hits + 1)) - 1
    reached, healthiest_first, standing = {start: 1}, [-start], 0
    while healthiest_first:
        state = -heappop(healthiest_first)
        ways = reached.pop(state)
        standing += ways
        if not (ways := ways << bits & within_hits):
            continue
        for loss, count in moves(state):
            try:
                reached[state - loss] += ways * count
            except KeyError:
                reached[state - loss] = ways * count
                heappush(healthiest_first, loss - state)
    up = [Fraction(standing >> bits * n & (1 << bits) - 1, harmful**n) for n in range(hits + 1)]
    return with_misses(up, Fraction(harmful, rolls))


def with_misses(standing: Sequence[Fraction], lands: Fraction) -> list[Fraction]:
    """Turn a curve over hits into one over attacks, each of which `lands` with this chance."""
    found = []
    while standing and lands < 1:
        found.append(standing[0])
        standing = [up + lands * (hit - up) for up, hit in pairwise(standing)]
    return found or list(standing)


def check_states(values: Sequence[int]) -> None:
    """Refuse a curve for a target who could be left standing in too many ways."""
    if (states := prod(value or 1 for value in values)) > MOST_STATES:
        raise BadInput(
            "target",
            f"The odds over many hits need STR × DEX × END to be at most {MOST_STATES:,}, "
            f"and here it is {states:,}. The odds of one hit have no such limit.",
        )

"""The odds under Cepheus, where a hit depends only on its total and the values that it meets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

import numpy as np

from rules.errors import BadInput
from rules.hit import Outcome
from rules.odds.chances import Counting, chances, diluted
from rules.systems.cepheus.many import kindest_states
from rules.systems.cepheus.splits import ZEROS_TO_FALL, Defender
from rules.systems.volleys.base import unpack

MOST_STATES = 4096
DOWN = -1
# Hits that are worked out together. More would only take more memory.
AT_ONCE = 10_000


@dataclass(frozen=True)
class CepheusCounting(Counting):
    defender: Defender
    totals: Counter[int]

    def outcomes(self) -> dict[Outcome, Fraction]:
        defender = self.defender
        return chances(
            (defender.outcome(defender.kindest(total)), ways) for total, ways in self.totals.items()
        )

    def points(self) -> dict[int, Fraction]:
        most = sum(self.defender.values)
        return chances((min(total, most), ways) for total, ways in self.totals.items())

    def standing(self, hits: int) -> list[Fraction]:
        values = self.defender.values
        if values.count(0) >= ZEROS_TO_FALL:
            return [Fraction(0)] * (hits + 1)
        if (states := prod(value or 1 for value in values)) > MOST_STATES:
            raise BadInput(
                "target",
                f"The odds over many hits need STR × DEX × END to be at most {MOST_STATES:,}, "
                f"and here it is {states:,}. The odds of one hit have no such limit.",
            )
        # A hit that takes nothing is as likely in every state, so it is left out like a miss.
        if not (harmful := self.totals.total() - self.totals[0]):
            return [Fraction(1)] * (hits + 1)
        bearable = {total: n for total, n in self.totals.items() if 0 < total < sum(values)}
        moves = _moves(self.defender, list(bearable))
        survivals = _survivals(moves, list(bearable.values()), hits, (harmful**hits).bit_length())
        curve = [Fraction(ways, harmful**hit) for hit, ways in enumerate(survivals)]
        return diluted(curve, Fraction(harmful, self.totals.total()))


def _moves(defender: Defender, totals: Sequence[int]) -> np.ndarray:
    """For each state and total, the state that the kindest split leaves, or DOWN.

    States are numbered by STR, then DEX, then END, so the last is the defender's own.
    """
    shape = [value + 1 for value in defender.values]
    values = np.indices(shape, np.int16).reshape(len(shape), -1)
    full, moves = np.array(defender.full, np.int16)[:, None], []
    for some in np.array_split(values, 1 + prod(shape) * len(totals) // AT_ONCE, axis=1):
        each_total = np.tile(np.array(totals, np.int16), some.shape[1])
        before = some.repeat(len(totals), axis=1)
        down, after = kindest_states(before, full, each_total, defender.any_order)
        moves.append(np.where(down, DOWN, np.ravel_multi_index(tuple(unpack(after)), shape)))
    return np.concatenate(moves).reshape(prod(shape), len(totals))


def _survivals(moves: np.ndarray, ways: Sequence[int], hits: int, bits: int) -> list[int]:
    """The ways to survive 0, 1, ... `hits` harmful hits.

    A state keeps all its counts in one integer, `bits` apiece, so that a single sum of products
    moves them all on by a hit.
    """
    every_count = (1 << bits * (hits + 1)) - 1

    @cache
    def future(state: int) -> int:
        ahead = zip(moves[state].tolist(), ways, strict=True)
        beyond = sum(future(after) * rolls for after, rolls in ahead if after != DOWN)
        return (1 + (beyond << bits)) & every_count

    counts = future(len(moves) - 1)
    return [counts >> bits * hit & (1 << bits) - 1 for hit in range(hits + 1)]

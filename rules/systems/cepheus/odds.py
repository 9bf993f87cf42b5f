"""The odds under Cepheus, where a hit depends only on its total and the defender's health."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from rules.hit import Outcome
from rules.odds.chances import Counting, chances
from rules.odds.curve import Move, check_states, curve
from rules.systems.cepheus.many import kindest_states
from rules.systems.cepheus.splits import Defender
from rules.systems.states import Numbers, pack, physical, unpack

# Hits that are worked out together. More would only take more memory.
AT_ONCE = 10_000


@dataclass(frozen=True)
class CepheusCounting(Counting):
    defender: Defender
    totals: Counter[int]

    def outcomes(self) -> dict[Outcome, Fraction]:
        _, (after,) = self._land(np.array([pack(*self.defender.values)]), list(self.totals))
        outcomes = (self.defender.outcome(physical(state)) for state in after.tolist())
        return chances(zip(outcomes, self.totals.values(), strict=True))

    def points(self) -> dict[int, Fraction]:
        most = sum(self.defender.values)
        return chances((min(total, most), ways) for total, ways in self.totals.items())

    def standing(self, hits: int) -> list[Fraction]:
        values = self.defender.values
        check_states(values)
        bearable = [total for total in self.totals if 0 < total < sum(values)]
        rolls = [self.totals[total] for total in bearable]
        states = pack(*np.indices([value + 1 for value in values])).ravel()
        # What each total takes from each state, or 0 if it brings the defender down.
        losses: dict[int, Numbers] = {}
        for some in np.array_split(states, 1 + len(states) * len(bearable) // AT_ONCE):
            down, after = self._land(some, bearable)
            losses.update(zip(some.tolist(), (some[:, None] - after) * ~down, strict=True))

        def moves(state: int) -> list[Move]:
            return [move for move in zip(losses[state].tolist(), rolls, strict=True) if move[0]]

        return curve(pack(*values), moves, self.totals.total(), hits, self.totals[0])

    def _land(self, states: Numbers, totals: Sequence[int]) -> list[Numbers]:
        """For each state and total, whether the defender goes down, and the state that is left."""
        before = unpack(states).repeat(len(totals), axis=1)
        full = np.array(self.defender.full, np.int16)[:, None]
        each_total = np.tile(np.array(totals, np.int16), len(states))
        found = kindest_states(before, full, each_total, self.defender.any_order)
        return [each.reshape(len(states), len(totals)) for each in found]

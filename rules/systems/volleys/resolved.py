"""The volley of a system that has none of its own: each hit goes through `resolve`."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from numpy.random import Generator

from rules.characteristics import Characteristics, Target
from rules.hit import Hit, Outcome
from rules.systems.states import Numbers, in_state, state_of
from rules.systems.volleys.base import Landed, Matchup, Volley
from rules.systems.volleys.sharing import giving_way


class OneByOne(Volley):
    def __init__(
        self,
        matchups: Sequence[Matchup],
        resolve: Callable[..., Hit],
        is_down: Callable[[Hit], bool],
    ) -> None:
        super().__init__(matchups)
        self.resolve, self.is_down = resolve, is_down

    def state(self, target: Target) -> int:
        assert isinstance(target, Characteristics)
        return state_of(target)

    def land(self, which: Numbers, states: Numbers, margins: Numbers, rng: Generator) -> Landed:
        roller = Random(rng.random())
        hits = zip(which.tolist(), states.tolist(), margins.tolist(), strict=True)
        rows = [
            self._one(self.matchups[at], state, margin, roller)
            for at, state, margin in giving_way(hits)
        ]
        return Landed(*map(np.array, zip(*rows, strict=True)))

    def _one(
        self, matchup: Matchup, state: int, margin: int, roller: Random
    ) -> tuple[int, bool, bool, int, int]:
        assert isinstance(matchup.target, Characteristics)
        target = in_state(matchup.target, state)
        hit = self.resolve(
            target,
            matchup.damage,
            full=matchup.full,
            margin=margin,
            roller=roller,
            first=matchup.first and target == matchup.target,
            **matchup.protection.as_asked(),
        )
        dead = hit.outcome in (Outcome.DYING, Outcome.DEAD)
        return self.state(hit.after), self.is_down(hit), dead, hit.rounds, hit.penalty

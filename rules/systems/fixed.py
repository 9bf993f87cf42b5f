"""The odds of a fixed wound under any system. With no dice, every case can simply be played."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import lcm
from random import Random
from typing import Any

from rules.characteristics import Characteristics
from rules.dice import SIDES
from rules.hit import Hit, Outcome
from rules.odds.chances import Counting, chances
from rules.odds.curve import Move, curve
from rules.systems.blow import Blow
from rules.systems.states import in_state, state_of

# A pick is a die or a characteristic, so a die can stand for any. No hit makes nearly this many.
MOST_PICKS = 10

Cases = Iterator[tuple[Hit, Fraction]]


class _Unscripted(Exception):
    """Raised when a hit wants one more random pick, among `args`."""


class _Script(Random):
    """A roller that gives these picks in turn."""

    def __init__(self, picks: Sequence[Any]) -> None:
        self.picks = iter(picks)

    def choice(self, among: Any) -> Any:
        if (pick := next(self.picks, None)) is None:
            raise _Unscripted(*among)
        return pick

    def randint(self, low: int, high: int) -> int:
        return self.choice(range(low, high + 1))


@dataclass(frozen=True)
class FixedCounting(Counting):
    """Plays each case through `strike`. `margins` has the chance of each that matters."""

    target: Characteristics
    blow: Blow
    margins: dict[int, Fraction]
    strike: Callable[[Characteristics, Blow], Hit]
    is_down: Callable[[Hit], bool]

    def outcomes(self) -> dict[Outcome, Fraction]:
        return chances((hit.outcome, chance) for hit, chance in self._cases(self.target))

    def points(self) -> dict[int, Fraction]:
        return chances((_points(hit), chance) for hit, chance in self._cases(self.target))

    def standing(self, hits: int) -> list[Fraction]:
        rolls = lcm(*(chance.denominator for chance in self.margins.values())) * SIDES**MOST_PICKS

        @cache
        def moves(state: int) -> list[Move]:
            return [
                (state - state_of(hit.after), int(chance * rolls))
                for hit, chance in self._cases(in_state(self.target, state))
                if isinstance(hit.after, Characteristics) and not self.is_down(hit)
            ]

        return curve(state_of(self.target), moves, rolls, hits)

    def _cases(self, target: Characteristics) -> Cases:
        for margin, chance in self.margins.items():
            yield from self._play(target, margin, chance)

    def _play(
        self, target: Characteristics, margin: int, chance: Fraction, picks: tuple[Any, ...] = ()
    ) -> Cases:
        """Every hit that starts with these random picks, and its chance."""
        first = self.blow.first and target == self.target
        try:
            blow = replace(self.blow, margin=margin, first=first, roller=_Script(picks))
            yield self.strike(target, blow), chance
        except _Unscripted as wanted:
            for pick in wanted.args:
                yield from self._play(target, margin, chance / len(wanted.args), (*picks, pick))


def _points(hit: Hit) -> int:
    """The points that a hit took, or its total if it was judged against a threshold."""
    return (hit.total or 0) if hit.threshold else sum(hit.lost.values())

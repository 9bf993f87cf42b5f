"""The odds against a creature, which takes plain totals under any system."""

from collections import Counter
from fractions import Fraction

from rules.characteristics import Creature
from rules.creature import after_total
from rules.hit import Outcome
from rules.odds.chances import Counting, chances
from rules.odds.curve import Move, curve


class CreatureCounting(Counting):
    def __init__(self, creature: Creature, totals: Counter[int]) -> None:
        self.creature, self.totals = creature, totals
        self.results = [(*after_total(creature, total), n) for total, n in totals.items()]

    def outcomes(self) -> dict[Outcome, Fraction]:
        return chances((outcome, ways) for _, outcome, ways in self.results)

    def points(self) -> dict[int, Fraction]:
        return chances((after.taken - self.creature.taken, n) for after, _, n in self.results)

    def standing(self, hits: int) -> list[Fraction]:
        def moves(left: int) -> list[Move]:
            return [(total, ways) for total, ways in self.totals.items() if 0 < total < left]

        hits_left = self.creature.hits - self.creature.taken
        return curve(hits_left, moves, self.totals.total(), hits, self.totals[0])

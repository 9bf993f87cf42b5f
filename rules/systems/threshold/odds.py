"""The odds under Threshold, where a hit depends only on its total and the DT."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.armour import Armoured
from rules.hit import Outcome
from rules.odds.chances import Counting, at_least, chances
from rules.odds.totals import totals
from rules.systems.threshold.bands import Band, BandOutcome

DOWN = (
    Outcome.KNOCKED_OUT,
    Outcome.UNCONSCIOUS,
    Outcome.WOUNDED,
    Outcome.SERIOUSLY_WOUNDED,
    Outcome.DEAD,
)


def is_down(outcome: Outcome, incapacitated: bool) -> bool:
    """Whether a result puts someone out of the fight. A stun does not."""
    return outcome in DOWN or incapacitated


@dataclass(frozen=True)
class ThresholdCounting(Counting):
    armour: Armoured
    thresholds: Sequence[int]
    band_for: Callable[[int, int], Band | None]
    penalties: bool

    def outcomes(self) -> dict[Outcome, Fraction]:
        return chances((outcome, ways) for outcome, _, ways in self._results())

    def points(self) -> dict[int, Fraction]:
        return chances(totals(self.armour).items())

    def standing(self, hits: int) -> list[Fraction]:
        # No wound changes the DT or the check, so each hit is a fresh chance.
        falls = chances(
            (is_down(outcome, incapacitated), ways)
            for outcome, incapacitated, ways in self._results()
        )
        return [falls.get(False, Fraction(0)) ** hit for hit in range(hits + 1)]

    def _results(self) -> Iterator[tuple[Outcome, bool, int | Fraction]]:
        """Each outcome, whether it incapacitates, and its weight."""
        for total, ways in totals(self.armour).items():
            for threshold in self.thresholds:
                if not (band := self.band_for(total, threshold)):
                    yield Outcome.NO_EFFECT, False, ways
                    continue
                incapacitated = self.penalties and band.incapacitated
                if band.outcome == BandOutcome.CHECK:
                    passes = at_least(total + 1)
                    yield Outcome.SUPERFICIAL, incapacitated, ways * passes
                    yield Outcome.KNOCKED_OUT, incapacitated, ways * (1 - passes)
                else:
                    yield Outcome(band.outcome), incapacitated, ways

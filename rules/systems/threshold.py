"""Threshold, by Supplement Four: the damage total is compared with one number, the DT."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar

from rules.characteristics import PHYSICAL, Characteristics, Stat
from rules.errors import BadInput, one_of, quoted, switch
from rules.hit import Hit, Outcome, Source, Step
from rules.notation import counted
from rules.odds.chances import Aim, Counting
from rules.odds.threshold import ThresholdCounting
from rules.systems.armour import Armoured, totalled
from rules.systems.bands import TABLES, Band, BandOutcome, read_table
from rules.systems.base import RuleSet
from rules.systems.blow import Blow


class Formula(StrEnum):
    AVERAGE = "average"
    END_WEIGHTED = "end_weighted"
    RANDOM_STAT = "random_stat"


class Rounding(StrEnum):
    NEAREST = "nearest"
    DOWN = "down"
    UP = "up"


@dataclass(frozen=True, kw_only=True)
class Threshold(RuleSet):
    system: ClassVar[str] = "threshold"

    formula: str = Formula.AVERAGE
    rounding: str = Rounding.NEAREST
    table: str | Sequence[Band] = "standard"
    penalties: bool = False
    armour: bool = False

    def __post_init__(self) -> None:
        switch("rules", self.penalties, "penalties")
        switch("rules", self.armour, "armour")
        vars(self).update(
            formula=one_of("rules", self.formula, Formula, "formula"),
            rounding=one_of("rules", self.rounding, Rounding, "rounding"),
            table=_table(self.table),
        )

    @property
    def bands(self) -> Sequence[Band]:
        return TABLES[self.table] if isinstance(self.table, str) else self.table

    def thresholds(self, full: Characteristics) -> tuple[int, ...]:
        """The DT. Under `random_stat` there are three, for STR, DEX and END."""
        stats = PHYSICAL if self.formula == Formula.RANDOM_STAT else (None,)
        return tuple(self._threshold(full, stat)[0] for stat in stats)

    def band_for(self, total: int, threshold: int) -> Band | None:
        reached = [band for band in self.bands if total >= band.lowest_total(threshold)]
        return reached[-1] if reached else None

    def as_dict(self) -> dict[str, Any]:
        table = self.table if isinstance(self.table, str) else [b.as_dict() for b in self.table]
        return super().as_dict() | {"table": table}

    def _hit(self, target: Characteristics, full: Characteristics, blow: Blow) -> Hit:
        total, stopped, steps = totalled(blow, blow.armour if self.armour else 0)
        if blow.armour and not self.armour:
            text = (
                f"This rule set leaves armour out of damage, so armour {blow.armour} stops nothing."
            )
            steps.insert(1, Step("armour", text, Source.RULING, points=0))
        stat = blow.physical_stat() if self.formula == Formula.RANDOM_STAT else None
        threshold, worked_out = self._threshold(full, stat)
        steps += worked_out
        found: dict[str, Any] = {"threshold": threshold, "total": total, "stopped": stopped}
        if not (band := self.band_for(total, threshold)):
            steps.append(Step("outcome", "A total of 0 has no effect.", Source.RULING))
            return blow.hit(target, Outcome.NO_EFFECT, steps, **found)

        steps.append(self._band_step(band, total, threshold))
        if band.outcome == BandOutcome.CHECK:
            outcome, rounds, checked = _knock_out_check(total, blow.knock_out_throw())
            steps.append(checked)
            label = outcome.label
        else:
            outcome, rounds, label = Outcome(band.outcome), band.rounds, band.name
        if self.penalties:
            found |= {"penalty": band.penalty, "incapacitated": band.incapacitated}
        if outcome is not Outcome.DEAD:
            steps += self._penalty_steps(band, total == threshold)
        steps.append(Step("outcome", _verdict(label, outcome, rounds), self._source()))
        return blow.hit(target, outcome, steps, label=label, rounds=rounds, **found)

    def _counting(
        self, target: Characteristics, full: Characteristics, armour: Armoured, aim: Aim
    ) -> Counting:
        armour = armour if self.armour else Armoured(armour.damage, 0)
        return ThresholdCounting(armour, self.thresholds(full), self.band_for, self.penalties)

    def _threshold(self, full: Characteristics, stat: Stat | None) -> tuple[int, list[Step]]:
        strength, dexterity, endurance = full.physical
        if stat:
            exact, working = Fraction(full[stat]), f"one random value, this time {stat.name}"
        elif self.formula == Formula.AVERAGE:
            exact = Fraction(strength + dexterity + endurance, 3)
            working = f"({strength} + {dexterity} + {endurance}) / 3"
        else:
            exact = Fraction(strength + dexterity + 2 * endurance, 4)
            working = f"({strength} + {dexterity} + 2 × {endurance}) / 4"
        rounded = {
            "nearest": math.floor(exact + Fraction(1, 2)),
            "down": math.floor(exact),
            "up": math.ceil(exact),
        }
        threshold = max(1, rounded[self.rounding])
        text = f"The Damage Threshold, DT, is {working}: {round(float(exact), 2):g}."
        steps = [Step("threshold", text, stat=stat, points=threshold)]
        if threshold != exact:
            how = "to the nearest" if self.rounding == Rounding.NEAREST else self.rounding
            text = f"Rounded {how}, DT is {threshold}." if exact > 1 else "DT is at least 1."
            steps.append(Step("rounding", text, Source.RULING, points=threshold))
        return threshold, steps

    def _source(self, *, ruled: bool = False) -> Source:
        if not isinstance(self.table, str):
            return Source.REFEREE
        return Source.RULING if ruled else Source.POST

    def _band_step(self, band: Band, total: int, threshold: int) -> Step:
        if band.multiple in (0, 1):
            side = "below" if total < threshold else "above" if total > threshold else "equal to"
            place = f"{side} DT {threshold}"
        else:
            place = f"{band.start}, which is {band.multiple * threshold:g}"
        in_the_gap = self.table == "strict" and threshold < total < 2 * threshold
        text = f"{total} is {place}, so it falls in the band “{band.name}”."
        return Step("band", text, self._source(ruled=in_the_gap), points=total)

    def _penalty_steps(self, band: Band, equal: bool) -> list[Step]:
        effects = []
        if band.penalty:
            effects.append(f"{band.penalty} on all tasks, added to any earlier penalty")
        if band.incapacitated:
            effects.append("incapacitated")
        if effects and self.penalties:
            text = f"Until the fight ends: {', and '.join(effects)}."
            return [Step("penalty", text, self._source(ruled=equal), points=band.penalty)]
        if effects and not isinstance(self.table, str):
            text = "Penalties are off in this rule set, so the band's own do not apply."
            return [Step("penalty", text, Source.REFEREE, points=0)]
        return []


def _table(table: object) -> str | tuple[Band, ...]:
    if isinstance(table, list | tuple):
        return read_table(table)
    if (name := str(table).strip().lower()) not in TABLES:
        raise BadInput(
            "rules", f"table must be standard, strict or a list of bands, not {quoted(table)}."
        )
    return name


def _knock_out_check(total: int, throw: int) -> tuple[Outcome, int, Step]:
    needed = f"2D must beat {total} to stay up. The throw is {throw}"
    if throw > total:
        return Outcome.SUPERFICIAL, 0, Step("check", f"{needed}: a pass.", points=throw)
    rounds = total + 1 - throw
    text = f"{needed}, which is {rounds} short of {total + 1}."
    return Outcome.KNOCKED_OUT, rounds, Step("check", text, Source.RULING, points=throw)


def _verdict(label: str, outcome: Outcome, rounds: int) -> str:
    if not rounds:
        return f"{label}."
    joined = "" if outcome in (Outcome.STUNNED, Outcome.KNOCKED_OUT) else ", and stunned"
    return f"{label}{joined} for {counted(rounds, 'round')}."

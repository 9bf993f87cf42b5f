"""Lesson 4: a referee's own Threshold table, from first edit to a file for the site."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from ipywidgets import HTML, HBox, VBox

from rules.characteristics import Characteristics
from rules.errors import BadInput
from rules.systems import Band, Threshold
from rules.systems.bands import ALLOWS_ROUNDS, NEEDS_ROUNDS, BandOutcome, Comparison
from rules.systems.saved import dumps
from rules.widgets.charts import odds_with_fractions
from rules.widgets.controls import button, number, on_change, pick, pick_one_of, row, text, tick
from rules.widgets.markup import note
from rules.widgets.options import ThresholdOptions
from rules.widgets.panel import Panel
from rules.widgets.pictures import draw_table
from rules.widgets.shot import Shot

LONGEST_NAME = 60


class BandRow(HBox):
    def __init__(
        self, band: Band, refresh: Callable[..., None], remove: Callable[["BandRow"], None]
    ) -> None:
        outcomes = [(outcome.label, outcome) for outcome in BandOutcome]
        self.comparison = pick_one_of("Total is", Comparison, 90, value=band.comparison)
        self.multiple = text("× DT", f"{band.multiple:g}", 55)
        self.outcome = pick("Outcome", outcomes, 160, value=band.outcome)
        self.label = text("Label", band.label, 125, hint="optional")
        self.rounds = text("Rounds", band.rounds, 55)
        self.penalty = text("Penalty", band.penalty, 55)
        self.incapacitated = tick("Incapacitated", band.incapacitated)
        self.remove = button("Remove", lambda: refresh(partial(remove, self)))
        typed = (self.label, self.rounds, self.penalty, self.incapacitated)
        super().__init__([self.comparison, self.multiple, self.outcome, *typed, self.remove])
        self.add_class("sb-row")
        on_change(refresh, self.comparison, self.multiple, *typed)
        on_change(partial(refresh, self._suit_rounds), self.outcome)

    def read(self) -> Band:
        return Band(
            self.multiple.value.replace(",", "."),
            self.comparison.value,
            self.outcome.value,
            self.label.value.strip(),
            number(self.rounds),
            number(self.penalty),
            self.incapacitated.value,
        )

    def _suit_rounds(self) -> None:
        if self.outcome.value not in ALLOWS_ROUNDS:
            self.rounds.value = "0"
        elif self.outcome.value in NEEDS_ROUNDS and not number(self.rounds):
            self.rounds.value = "1"


class TableEditor(Panel):
    """Edit the bands of `rules`, watch the odds, and save a file in `folder` for the site."""

    def __init__(
        self, rules: Threshold | None = None, name: str = "House rules", *, folder: str | Path = "."
    ) -> None:
        super().__init__()
        rules = rules or Threshold()
        self._folder = Path(folder)
        self.bands = VBox([self._row(band) for band in rules.bands])
        self.add = self.button("Add a band", self._add)
        self.options = ThresholdOptions(rules)
        self.shot = Shot("777777", "Rifle", 0)
        self.ruler, self.odds, self.saved = HTML(), HTML(), HTML()
        self.name = text("Name of your rule set", name, 240)
        self.save = button("Save for the site", self._save, primary=True)
        self.watch(*self.options.inputs, *self.shot.inputs)
        self.lay_out(
            [self.shot, self.options, self.bands, row(self.add)],
            [self.odds, self.ruler, row(self.name, self.save), self.saved],
        )

    @property
    def rules(self) -> Threshold:
        """The rule set as it now stands."""
        return self.options.read([band.read() for band in self.bands.children])

    def draw(self) -> None:
        self.saved.value = ""
        rules = self.rules
        target, damage, armour = self.shot.read()
        if not isinstance(target, Characteristics):
            raise BadInput("target", "Creatures take no notice of the table: type a UPP.")
        thresholds = sorted(set(rules.thresholds(target)))
        self.ruler.value = "<br>".join(draw_table(rules, dt).html for dt in thresholds)
        compared = {"Your table": rules, "The standard table": self.options.read("standard")}
        odds = {name: each.odds(target, damage, armour=armour) for name, each in compared.items()}
        self.odds.value = odds_with_fractions(odds)

    def _row(self, band: Band) -> BandRow:
        return BandRow(band, self.refresh, self._remove)

    def _add(self) -> None:
        """A copy of the top band, further up, so that the table is sound from the start."""
        bands = [band.read() for band in self.bands.children]
        top = max(bands, key=lambda band: band.multiple, default=None)
        new = replace(top, multiple=round(top.multiple + 1, 2)) if top else Threshold().bands[0]
        self.bands.children += (self._row(new),)

    def _remove(self, band: BandRow) -> None:
        self.bands.children = [each for each in self.bands.children if each is not band]

    def _save(self) -> None:
        name = self.name.value.strip()
        if not 1 <= len(name) <= LONGEST_NAME:
            self.saved.value = note(f"Name: Give it 1 to {LONGEST_NAME} characters.", "problem")
            return
        try:
            path = _write_new(self._folder, name, dumps(name, self.rules))
        except OSError as error:
            self.saved.value = note(f"It could not be saved: {error}", "problem")
            return
        where = "In the site's admin, open Rule sets and choose “Import a rule set”."
        self.saved.value = note(f"Saved as {path.resolve()}. {where}", "good")


def _write_new(folder: Path, name: str, content: str) -> Path:
    """An earlier file of that name is kept: this one gets a number."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-") or "rule-set"
    paths = (folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    path = next(p for p in paths if not p.exists() or p.read_bytes() == content.encode())
    path.write_bytes(content.encode())
    return path

"""Bar charts. They are SVG, so that the browser's own fonts draw a name in any script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
from unicodedata import east_asian_width

from rules.widgets.pictures import Chart

LETTERS_A_LINE = 18


@dataclass(frozen=True)
class Bar:
    """One bar, with `words` at its end. `darker` is the share of the whole drawn in red."""

    label: str
    share: float
    words: str
    colour: str
    darker: float = 0

    @property
    def lines(self) -> list[str]:
        """The label, in one line or two. Chinese, Japanese and Korean letters are twice as wide."""
        wide = any(east_asian_width(letter) in "WF" for letter in self.label)
        return wrap(self.label, LETTERS_A_LINE // (2 if wide else 1), max_lines=2, placeholder="…")


def draw_bars(panels: Mapping[str, Sequence[Bar]], sentences: list[str]) -> Chart:
    """A panel of bars under each title, all to one scale."""
    return Chart.drawn("bars.svg", sentences, panels=panels)

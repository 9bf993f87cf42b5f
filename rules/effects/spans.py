"""A span of time that is fixed, as in `3 hours`, or rolled, as in `1D days`."""

import re
from dataclasses import dataclass
from random import Random
from typing import Self

from rules.calendar import DAY, HOUR, WEEK, YEAR, parse_span, span_in_words
from rules.dice import Damage, roll
from rules.errors import BadInput, quoted
from rules.notation import tidy

LONGEST = 100 * YEAR
UNITS = {1: "minutes", HOUR: "hours", DAY: "days", WEEK: "weeks", YEAR: "years"}

_ROLLED = re.compile(r"([0-9]{0,2} ?D6?(?: ?\+ ?[0-9]{1,2})?) ([A-Z]+)")


@dataclass(frozen=True)
class Span:
    """So many `minutes`, multiplied by the roll of any `dice`."""

    minutes: int
    dice: Damage | None = None

    @classmethod
    def parse(cls, text: str, field: str = "span") -> Self:
        plain = tidy(text)
        try:
            if match := _ROLLED.fullmatch(plain):
                return cls(parse_span(f"1 {match[2]}"), Damage.parse(match[1]))
            # A bare 2D could be two dice or two days.
            minutes = 0 if re.fullmatch("[0-9]+ ?D", plain) else parse_span(plain)
        except BadInput:
            minutes = 0
        if not 0 < minutes <= LONGEST:
            raise BadInput(
                field,
                f"A span is from a minute to {span_in_words(LONGEST)}, such as 3 hours, or is "
                f"rolled, such as 1D days. {quoted(text)} is neither.",
            )
        return cls(minutes)

    def roll(self, roller: Random) -> int:
        times = sum(roll(self.dice.dice, roller)) + self.dice.modifier if self.dice else 1
        return self.minutes * times

    def __str__(self) -> str:
        return f"{self.dice} {UNITS[self.minutes]}" if self.dice else span_in_words(self.minutes)

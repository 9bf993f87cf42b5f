"""Imperial dates, and spans of time in minutes."""

import re
from dataclasses import dataclass
from typing import Self

from rules.errors import BadInput, quoted, whole
from rules.notation import counted, tidy

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LAST_YEAR = 9999
LAST_MINUTE = (LAST_YEAR + 1) * YEAR - 1

_DATE = re.compile(r"([0-9]{1,5}) ?[-/. ] ?([0-9]{1,5})(?:,? ([0-9]{1,2})[:.]?([0-9]{2}))?")
_UNITS = {
    "M|MINS?|MINUTES?": 1,
    "H|HRS?|HOURS?": HOUR,
    "D|DAYS?": DAY,
    "W|WKS?|WEEKS?|JUMPS?": WEEK,
    "Y|YRS?|YEARS?": YEAR,
}
_SPAN_PART = r"([0-9]{1,10}|AN? ) ?([A-Z]+)(?:,? AND |, ?| )?"


@dataclass(frozen=True, order=True)
class ImperialDate:
    """A moment, counted in minutes from the start of 001-0000."""

    minutes: int

    def __post_init__(self) -> None:
        if not 0 <= self.minutes <= LAST_MINUTE:
            raise BadInput("date", f"The calendar runs from 001-0000 to 365-{LAST_YEAR}.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `100-1105` or `100-1105 14:30`. A four-digit year may also come first."""
        if not (match := _DATE.fullmatch(tidy(text))):
            raise BadInput(
                "date", f"A date looks like 100-1105 or 100-1105 14:30, not {quoted(text)}."
            )
        day, year = (match[2], match[1]) if len(match[1]) > 3 else (match[1], match[2])
        return cls(
            whole("date", int(year), 0, LAST_YEAR, "The year") * YEAR
            + (whole("date", int(day), 1, 365, "The day") - 1) * DAY
            + whole("date", int(match[3] or 0), 0, 23, "The hour") * HOUR
            + whole("date", int(match[4] or 0), 0, 59, "The minute")
        )

    def plus(self, *, days: int = 0, hours: int = 0, minutes: int = 0) -> Self:
        return type(self)(self.minutes + days * DAY + hours * HOUR + minutes)

    @property
    def date(self) -> str:
        year, rest = divmod(self.minutes, YEAR)
        return f"{rest // DAY + 1:03}-{year:04}"

    @property
    def time(self) -> str:
        return "{:02}:{:02}".format(*divmod(self.minutes % DAY, HOUR))

    def __str__(self) -> str:
        return f"{self.date} {self.time}" if self.minutes % DAY else self.date


def end_of_day(date: ImperialDate) -> int:
    return (date.minutes // DAY + 1) * DAY - 1


def last_minute(date: ImperialDate) -> int:
    """The last minute that a date covers: its own time, or else the end of its day."""
    return date.minutes if date.minutes % DAY else end_of_day(date)


def parse_span(text: str) -> int:
    """The minutes in `3 days`, `2d 4h` or `a week`."""
    plain = tidy(text).removeprefix("+").strip()
    if plain.startswith("-"):
        raise BadInput("span", "A span cannot be negative. To go back, undo the last move.")
    if len(plain) > 100 or not re.fullmatch(f"(?:{_SPAN_PART})+", plain):
        raise BadInput(
            "span", f"A span is whole numbers with units, as in 3 days 4 hours, not {quoted(text)}."
        )
    return sum(
        (int(number) if number.isdigit() else 1) * _unit(unit)
        for number, unit in re.findall(_SPAN_PART, plain)
    )


def span_in_words(minutes: int) -> str:
    words = []
    for size, unit in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (1, "minute")):
        number, minutes = divmod(minutes, size)
        if number:
            words.append(counted(number, unit))
    return " ".join(words) or "no time"


def _unit(word: str) -> int:
    for spellings, minutes in _UNITS.items():
        if re.fullmatch(spellings, word):
            return minutes
    raise BadInput("span", f"Use minutes, hours, days, weeks or years, not {quoted(word.lower())}.")

"""Ages, and the throws that come with them. The table is Classic Traveller's, as others report it.

A birth is a minute of the calendar, or below 0 if it came before the year 0.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from rules.calendar import DAY, YEAR, ImperialDate
from rules.dice import roll
from rules.errors import BadInput, quoted, whole
from rules.notation import listed, tidy

OLDEST = 999
FIRST_THROWS = 34
TERM = 4
# From each age: by characteristic, the throw that is needed and the points that a failure costs.
TABLE = {
    FIRST_THROWS: {"str": (8, 1), "dex": (7, 1), "end": (8, 1)},
    50: {"str": (9, 1), "dex": (8, 1), "end": (9, 1)},
    66: {"str": (9, 2), "dex": (9, 2), "end": (9, 2), "int": (9, 1)},
}

_AGE = re.compile(r"(?:AGED? ?)?([0-9]{1,9})(?: ?(?:Y|YRS?|YEARS?)(?: OLD)?)?")


@dataclass(frozen=True)
class Throw:
    stat: str
    rolled: int
    needs: int
    costs: int

    @property
    def passed(self) -> bool:
        return self.rolled >= self.needs

    def __str__(self) -> str:
        verdict = "makes" if self.passed else "misses"
        return f"{self.stat.upper()} throw of {self.rolled} {verdict} {self.needs}+"


def birthdays(was: int, now: int) -> range:
    """The ages that call for throws, on the way from one age to another."""
    first = max(FIRST_THROWS, was + 1 + (FIRST_THROWS - was - 1) % TERM)
    return range(first, now + 1, TERM)


def asked_at(age: int) -> dict[str, tuple[int, int]]:
    return TABLE[max(start for start in TABLE if start <= age)]


def throws(age: int, typed: Mapping[str, int], roller: Random) -> list[Throw]:
    """Each of this age's throws. Those that are not `typed` are rolled."""
    asked = asked_at(age)
    for stat, rolled in typed.items():
        if stat not in asked:
            stats = listed(asked)
            raise BadInput("throws", f"At {age} the throws are for {stats}, not {quoted(stat)}.")
        whole("throws", rolled, 2, 12, f"The 2D for {stat.upper()}")
    return [Throw(stat, typed.get(stat) or sum(roll(2, roller)), *asked[stat]) for stat in asked]


def born_at(age: int, now: int) -> int:
    """The birth of someone who turns this age today."""
    return now - now % DAY - whole("born", age, 0, OLDEST, "An age") * YEAR


def age_at(born: int, now: int) -> int:
    return max(0, (now - born) // YEAR)


def parse_birth(text: str, now: int) -> int:
    """Read an age, such as `34`, or a date of birth, such as `100-1071`."""
    if age := _AGE.fullmatch(tidy(text)):
        return born_at(int(age[1]), now)
    if not re.match("[0-9]+ ?[-/ ] ?[0-9]", tidy(text)):
        raise BadInput(
            "born", f"Give an age such as 34, or a date such as 100-1071, not {quoted(text)}."
        )
    try:
        born = ImperialDate.parse(text).minutes
    except BadInput as error:
        raise BadInput("born", error.message) from None
    check_birth(born := born - born % DAY, now)
    return born


def check_birth(born: int, now: int) -> None:
    if born > now:
        raise BadInput("born", f"A birth cannot come after today, {ImperialDate(now).date}.")
    if (age := age_at(born, now)) > OLDEST:
        raise BadInput("born", f"That would be an age of {age}. The most is {OLDEST}.")


def birth_date(born: int) -> str | None:
    """The date of a birth, or None if it came before the calendar begins."""
    return ImperialDate(born).date if born >= 0 else None

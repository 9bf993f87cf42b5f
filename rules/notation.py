"""Helpers that read typed text, and write lists, counts and percentages."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

_DASHES = re.compile("[‐-―−]")


def tidy(text: object) -> str:
    """Upper case, with the dashes and spaces of word processors and phones made plain."""
    plain = unicodedata.normalize("NFKC", str(text))
    return " ".join(_DASHES.sub("-", plain).upper().split())


def listed(items: Iterable[object]) -> str:
    *most, last = [str(item) for item in items]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: Fraction, places: int = 1) -> str:
    """A chance as a percentage. Only the impossible reads 0%, and only the certain 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    least = Fraction(1, 100 * 10**places)
    sign = "<" if chance < least else ">" if chance > 1 - least else ""
    return f"{sign}{float(min(max(chance, least), 1 - least)):.{places}%}"


def two_dice(typed: object) -> tuple[int, int] | None:
    """`4 3`, `4,3` or `43` as its dice. `11` is a total, and `13` may be one with its DMs."""
    dice = re.fullmatch("(?!1[1-6])([1-6])(?: ?[ ,;./+-] ?)?([1-6])", tidy(typed))
    return (int(dice[1]), int(dice[2])) if dice else None


def two_dice_added(typed: object) -> str:
    """`two_dice` as their total. Anything else stays as it is."""
    return str(sum(dice) if (dice := two_dice(typed)) else typed)

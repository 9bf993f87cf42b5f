"""Small habits of reading and writing that all the notation shares."""

import re
import unicodedata
from collections.abc import Iterable


def tidy(text: object) -> str:
    """Upper case, with the dashes and spaces of word processors and phones made plain."""
    plain = unicodedata.normalize("NFKC", str(text))
    return " ".join(re.sub("[‐-―−]", "-", plain).upper().split())


def listed(items: Iterable[object]) -> str:
    *most, last = [str(item) for item in items]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"

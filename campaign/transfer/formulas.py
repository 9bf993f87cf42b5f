"""Keeping text from being run as a formula, or read as a number, when a CSV file is opened."""

import re

# Text that already has apostrophes in front gains one more, so that `unguard` is exact.
_RISKY = r"'*(?:[=+\-@\t\r]|[0-9]+[E/][0-9]+$)"


def guard(text: str) -> str:
    return f"'{text}" if re.match(_RISKY, text) else text


def unguard(text: str) -> str:
    return text[1:] if re.match(f"'{_RISKY}", text) else text

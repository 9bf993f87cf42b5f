"""Markdown for the reports and recaps that people copy."""

import re


def text(words: object) -> str:
    """Escape words, so that nothing in a name is taken for Markdown."""
    plain = re.sub(r"([\\`*_\[\]<>|#~&@])", r"\\\1", " ".join(str(words).split()))
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", plain)

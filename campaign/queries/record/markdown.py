"""What the reports that people copy have in common."""

import re


def text(words: object) -> str:
    """Escaped, so that a name stays a name wherever it is pasted."""
    plain = re.sub(r"([\\`*_\[\]<>|#~&@])", r"\\\1", " ".join(str(words).split()))
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", plain)

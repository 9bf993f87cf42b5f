"""How a form or an API call learns that something has changed since it was shown.

A page puts the fingerprint of what it shows in a hidden field. When the form comes back, the
fingerprint is taken again, and nothing is saved unless the two match. A warning works in the same
way: its fingerprint comes back only once the referee has been shown those very words.
"""

import json
from collections.abc import Mapping
from hashlib import sha256

from rules import BadInput

STALE = "Something has changed since you looked. Check it again."


class Stale(BadInput):
    """A refusal to save, because what was shown no longer holds."""

    def __init__(self, message: str = STALE, field: str = "fingerprint") -> None:
        super().__init__(field, message)


def fingerprint(*shown: object) -> str:
    """A short digest of some values. Any that JSON cannot hold count by their `repr`."""
    return sha256(json.dumps(shown, sort_keys=True, default=repr).encode()).hexdigest()[:16]


def must_match(
    sent: str | None, now: str, message: str = STALE, field: str = "fingerprint"
) -> None:
    """Raise Stale unless the fingerprint that was sent is the one that would be shown now."""
    if sent != now:
        raise Stale(message, field)


def heeded(warning: object, sent: Mapping[str, object]) -> bool:
    """Whether there is no warning, or the form that was sent had shown this one."""
    return not warning or sent.get("fingerprint") == fingerprint(warning)

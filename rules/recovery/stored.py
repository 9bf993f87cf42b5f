"""The base of every value that the history stores."""

from msgspec import Struct

Points = dict[str, int]


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. A field may be added with a default, but never renamed in the JSON."""

"""The one vocabulary of skills: what each edition calls them, and what they count for."""

from rules.skills.levels import Used, medical, serves, with_weapon
from rules.skills.names import known, same, split

__all__ = ["Used", "known", "medical", "same", "serves", "split", "with_weapon"]

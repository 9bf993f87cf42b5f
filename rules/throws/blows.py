"""When a melee attack is a weakened blow."""

from enum import StrEnum


class WeakenedBlows(StrEnum):
    COUNTED = "counted"
    WOUNDED = "wounded"
    OFF = "off"

    def left(self, joined_with: int, made: int) -> int | None:
        """The full-strength blows that remain of the END joined with, if they are counted."""
        return max(0, joined_with - made) if self is WeakenedBlows.COUNTED else None

    def weaken(self, left: int | None, below_full: bool, by_choice: bool) -> bool:
        """Whether a blow is weakened. `below_full` says that the attacker has lost some END."""
        if self is WeakenedBlows.COUNTED:
            return by_choice or left == 0
        return self is WeakenedBlows.WOUNDED and below_full

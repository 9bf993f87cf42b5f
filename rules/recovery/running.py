"""An effect as the history keeps it. `rules.effects` checks one, and makes its throws."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from rules.characteristics import Stat
from rules.recovery.stored import Points, Value

FASTEST = 30


class Repeats(StrEnum):
    NEVER = "never"
    ROUND = "round"
    SPAN = "span"


class Ends(StrEnum):
    AT_ONCE = "at_once"
    SAVE = "save"
    SPAN = "span"
    FIGHT = "fight"
    LIFTED = "lifted"


class Effect(Value, frozen=True):
    """Harm or help that is no attack.

    `save` and `direct` name a characteristic. It repeats `every` span and `lasts` for one, either
    of which may be rolled, as in `1D days`. `after_throw` is what 2D must reach once it ends.
    """

    name: str
    save: str = ""
    save_dm: int = 0
    damage: str = ""
    direct: str = ""
    repeats: Repeats = Repeats.NEVER
    every: str = ""
    ends: Ends = Ends.AT_ONCE
    lasts: str = ""
    asleep: bool = False
    penalty: int = 0
    rise: Points = {}
    pace: int = 1
    after_damage: str = ""
    after_throw: int | None = None

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.after_damage)

    @property
    def resisted(self) -> "Effect":
        """All that it is to someone who has passed every save: its throws, and when they come."""
        meanwhile = replace(self, asleep=False, penalty=0, rise={}, pace=1)
        return replace(meanwhile, after_damage="", after_throw=None)


class Running(Value, frozen=True):
    """An effect in mid-course. Its `number`, and its one wound's, is the entry's that began it.

    It has `risen` the full values by so much. Where the `rules` judge a total, it has done `total`
    points and given the penalty `hampered`. Its next throw is `due` at one minute of the campaign's
    clock, and it lasts `until` another. Its next die is dealt to `deal_from`.

    Until a save fails, the whole effect is `held_off`, and `effect` is only what is resisted.
    """

    number: int
    effect: Effect
    seed: int
    rules: dict[str, Any]
    secret: bool = False
    risen: Points = {}
    throws: int = 0
    total: int = 0
    hampered: int = 0
    due: int | None = None
    until: int | None = None
    paused_at: int | None = None
    deal_from: Stat | None = None
    held_off: Effect | None = None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def harms_again(self) -> bool:
        return bool(self.effect.after_damage or (self.effect.damage and self.due is not None))


class Timing(Value, frozen=True):
    """By the minute `since`, a character's own time had `gained` on the clock, and `paused`.

    `in_secret` is the part of that pause which no effect but a secret one explains.
    """

    since: int = 0
    gained: int = 0
    paused: int = 0
    in_secret: int = 0


def paused_and_resumed(running: tuple[Running, ...], time: int) -> tuple[Running, ...]:
    """The latest effect with a pace of 0 pauses all the others."""
    still = [each for each in running if not each.effect.pace]
    return tuple(
        _paused(each, time) if still and each is not still[-1] else _resumed(each, time)
        for each in running
    )


def _paused(each: Running, time: int) -> Running:
    return each if each.paused else replace(each, paused_at=time)


def _resumed(each: Running, time: int) -> Running:
    if each.paused_at is None:
        return each
    lost = time - each.paused_at
    due, until = (None if at is None else at + lost for at in (each.due, each.until))
    return replace(each, due=due, until=until, paused_at=None)

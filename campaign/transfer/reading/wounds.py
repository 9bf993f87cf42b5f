"""How somebody is now: their current values, the wound that those imply, and their condition."""

import re

from campaign.transfer.reading import values
from campaign.transfer.reading.cells import Cells, heading
from campaign.transfer.reading.text import key, keys
from campaign.transfer.rows import Points
from rules.characteristics import PHYSICAL, Characteristics, Stat, assumption, parse_target
from rules.errors import BadInput
from rules.recovery.status import Condition

_HITS = re.compile(r"([0-9]{1,4}) ?/ ?([0-9]{1,4})")
_COLUMNS = keys("condition, status, state, health")
_CONDITIONS = {key(each): each for each in Condition}
_CONDITIONS |= dict.fromkeys(keys("deceased, killed, kia"), Condition.DEAD)


def current(cells: Cells) -> Points:
    """The values in a Current cell, or else those such as the 4 of a STR of `4/8`."""
    pairs = ((stat, values.CURRENT_OF_FULL.match(cells[stat])) for stat in Stat)
    return cells.get("current", _typed, tuple((str(stat), int(of[1])) for stat, of in pairs if of))


def _typed(text: str) -> Points:
    typed = values.typed_upp(values.split_psi(text)[0])
    if hits := _HITS.fullmatch(typed):
        return ("hits", int(hits[1])), ("reserve", int(hits[2]))
    # A spreadsheet drops the 0 from the front of 047777.
    typed = typed.zfill(6) if typed.isdigit() and len(typed) in (4, 5) else typed
    now = Characteristics.parse(typed)
    return tuple((str(stat), now[stat]) for stat in (PHYSICAL if assumption(typed) else Stat))


def lost(upp: str, now: Points, *, capped: bool = False) -> Points:
    """The points by which the values `now` fall short. Unless `capped`, none may be too high."""
    full = parse_target(upp).as_dict()
    for stat, value in now:
        if stat not in full:
            raise BadInput("current", f"The current values do not fit {upp}.")
        if value > full[stat] and not capped:
            raise BadInput("current", f"The current values are above the full ones, {upp}.")
    return tuple((stat, full[stat] - value) for stat, value in now if value < full[stat])


def condition(cells: Cells) -> Condition | None:
    """What a column such as Condition or Status says, if it is one of our words."""
    for column, text in cells.unread.items():
        if heading(cells.headings.get(column, "")) in _COLUMNS and key(text) in _CONDITIONS:
            return _CONDITIONS[key(cells.take(column))]
    return None

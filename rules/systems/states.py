"""A character's STR, DEX and END as plain numbers, and which result of a hit they would choose."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.characteristics import Characteristics, Stat

# STR, DEX and END.
Physical = tuple[int, int, int]
Numbers = NDArray[Any]

# A state is one number, with this many bits for each of STR, DEX, END and INT.
BITS = 7
SHIFTS = BITS * np.arange(3, dtype=np.int32)[:, None]


def pack(strength: Any, dexterity: Any, endurance: Any, intelligence: Any = 0) -> Any:
    """The state that stands for these characteristics, which may be numbers or arrays."""
    return strength | dexterity << BITS | endurance << 2 * BITS | intelligence << 3 * BITS


def unpack(states: Numbers) -> Numbers:
    """A row each for the states' STR, DEX and END."""
    return (states >> SHIFTS).astype(np.int16) & (1 << BITS) - 1


def physical(state: int) -> Physical:
    """STR, DEX and END of one state."""
    size = 1 << BITS
    return state % size, state // size % size, state // size**2 % size


def state_of(target: Characteristics) -> int:
    return pack(*target.physical, target.intelligence)


def in_state(target: Characteristics, state: int) -> Characteristics:
    """The same character with the STR, DEX, END and INT of a state."""
    return target.with_values(dict(zip(Stat, (*physical(state), state >> 3 * BITS), strict=True)))


def kindness(after: Physical) -> tuple[int, ...]:
    """A sort key that is greatest for the result that a defender would take."""
    return -after.count(0), min(after), *reversed(after)


def kindest(grades: Numbers, after: Numbers) -> tuple[Numbers, Numbers]:
    """The grade and the state of the result that the defender takes, for many hits at once.

    `after` has STR, DEX and END for each choice and each hit. The highest grade, from 0 to 7, is
    kindest, and `kindness` breaks a tie.
    """
    keys = grades.astype(np.int32)
    for digit in (after.min(axis=0), *after[::-1]):
        keys <<= BITS
        keys |= digit
    best = keys.max(axis=0)
    return best >> 4 * BITS, best & (1 << 3 * BITS) - 1

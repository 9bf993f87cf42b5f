"""Reading the names of skills, however they are spelt."""

import re
from functools import lru_cache

from rules.skills.table import NONE, OTHERS, SERVES, STARTERS

_SHORT = {"cbt": "combat", "wpn": "weapon", "hvy": "heavy"}
_BETWEEN = re.compile(r"[,;](?![^()]*\))")
_WITH_LEVEL = re.compile(r" ?([^\W\d_][^\d]{0,99}?)[ :(]*[-‐-―−]? ?([0-9]{1,2})\)?(?![\w-])\.?")


def _spelling(name: str) -> str:
    """The letters and digits of a name, without plurals or abbreviations."""
    letters = "".join(filter(str.isalnum, re.sub(r"(?<=\w{3})s\b", "", name.casefold())))
    return re.sub("|".join(_SHORT), lambda short: _SHORT[short[0]], letters)


_TABLE = dict.fromkeys(OTHERS, NONE) | {name: frozenset([name]) for name in STARTERS} | SERVES
_ROWS = {_spelling(name): row for row in _TABLE for name in row.split(", ")}


@lru_cache(1024)
def _key(name: str) -> str:
    return _ROWS.get(spelling := _spelling(name), spelling)


def same(one: str, other: str) -> bool:
    """Whether two names are of one skill, as `Medic` and `medical` are."""
    return _key(one) == _key(other) != ""


def parts(name: str) -> tuple[str, str]:
    """A skill and its speciality, as in `Pilot (small craft)` or `Gun Combat: Rifle`."""
    general, *speciality = re.split("[(:]", name, maxsplit=1)
    return general.strip(), "".join(speciality).strip(" )")


def known(name: str) -> bool:
    """Whether some edition has this skill, with any speciality. A starter weapon's name counts."""
    return _key(name) in _TABLE or _key(parts(name)[0]) in _TABLE


def served(name: str) -> frozenset[str] | None:
    """The starter weapons that a skill serves, or None if the table does not have it."""
    if (row := _key(name)) in _TABLE:
        return _TABLE[row]
    general, speciality = parts(name)
    if not (speciality and _TABLE.get(_key(general))):
        return None
    # Melee Combat (blade) is Melee (blade), and Gun Combat (Slug Rifle) is Slug Rifle.
    spellings = [f"{each} ({speciality})" for each in _key(general).split(", ")] + [speciality]
    return next(filter(None, (_TABLE.get(_key(each)) for each in spellings)), None)


def split(text: str) -> list[tuple[str, int | None]]:
    """The skills of a typed list, such as `Medical-2, Pilot-1` or `GunCbt-1 Recon-2`.

    A skill that is given no level has None. Text that is no list comes back whole, as one name.
    """
    pieces = filter(None, map(str.strip, _BETWEEN.split(text)))
    found = [skill for piece in pieces for skill in _with_levels(piece)]
    is_list = any(level is not None or known(name) for name, level in found)
    return found if is_list else [(text.strip(), None)]


def _with_levels(piece: str) -> list[tuple[str, int | None]]:
    found: list[tuple[str, int | None]] = []
    position = 0
    while match := _WITH_LEVEL.match(piece, position):
        name, level = match[1].strip(), int(match[2])
        # The numbers of PGMP-12 and M4 are no levels.
        if not known(name) and (len(name) < 3 or level > 9):
            break
        found.append((name, level))
        position = match.end()
    return found if position == len(piece) else [(piece, None)]

"""A character's skills and gear, written as a list in one cell or on one line."""

import re
from collections.abc import Iterable

from campaign.models.characters import HIGHEST_SKILL
from campaign.models.limits import LONGEST_TEXT
from campaign.transfer import limits
from campaign.transfer.reading import values
from campaign.transfer.reading.text import key, one_line
from campaign.transfer.rows import ArmourRow, Reading, WeaponRow
from rules.errors import BadInput, quoted, whole

Skill = tuple[str, int]

NOTHING = ("", "none", "na", "nil")
# Attacks and treatment look these skills up by name.
_SKILL_NAMES = {
    "medic": "Medical",
    "medicine": "Medical",
    "guncbt": "Gun Combat",
    "guncombat": "Gun Combat",
    "bladecbt": "Blade Combat",
}
_SEPARATOR = re.compile(r"[,;|\n](?![^()]{0,100}\))")
_SKILL = re.compile(r" ?([^\W\d_][^\d]{0,99}?)[ :(]*[-‐-―−]? ?([0-9]{1,2})\)?(?![\w-])\.?")
_DETAIL = re.compile(r"(.+?) ?\(([^()]*)\)|(.+?):? ([0-9]+[dD]6?(?: ?[-+−] ?[0-9]+)?)")
_MARK = re.compile(r" ?\((?:(worn|wielded|equipped|in use)|packed)\)$", re.IGNORECASE)


def pieces(text: str) -> list[str]:
    if len(text) > LONGEST_TEXT:
        raise BadInput("list", f"A list is at most {LONGEST_TEXT:,} letters long.")
    found = [one_line(piece) for piece in _SEPARATOR.split(text) if key(piece) not in NOTHING]
    check_count(len(found))
    return found


def check_count(count: int) -> None:
    if count > limits.MOST_EACH:
        raise BadInput("list", f"A character has at most {limits.MOST_EACH} things of one kind.")


def skills_in(piece: str) -> list[Skill]:
    """The skills of `GunCbt-1 Medical-2`, or none unless that is all there is."""
    found, position = [], 0
    while match := _SKILL.match(piece, position):
        found.append((match[1].strip(), int(match[2])))
        position = match.end()
    return found if position == len(piece) else []


def skills(text: str, where: str, reading: Reading) -> tuple[Skill, ...]:
    found = []
    for piece in pieces(text):
        if not (some := skills_in(piece)):
            reading.note(where, f"Left out {quoted(piece)}: a skill has a level, as in Medical-1.")
        found += some
    return tidied(found, where, reading)


def tidied(found: Iterable[Skill], where: str, reading: Reading) -> tuple[Skill, ...]:
    """Each skill once, at its highest level, under the name that the rules know."""
    best: dict[str, Skill] = {}
    for written, level in found:
        name = values.name(_SKILL_NAMES.get(key(written), written))
        whole("skills", level, 0, HIGHEST_SKILL, f"The level of {name}")
        if key(name) != key(written):
            reading.note(where, f"{written} is taken as {name}.")
        if key(name) in best:
            reading.note(where, f"{name} is listed twice, so the higher level is kept.")
        best[key(name)] = name, max(level, best.get(key(name), (name, 0))[1])
    check_count(len(best))
    return tuple(sorted(best.values()))


def weapons(text: str, where: str) -> tuple[WeaponRow, ...]:
    """`Cutlass, Snub pistol (3D)`."""
    return tuple(
        WeaponRow(
            where, name, detail and values.damage(detail), laser=values.is_laser(name), in_use=used
        )
        for name, detail, used in _gear(text, r"[0-9]+ ?[dD][0-9dD]*(?: ?[-+−*] ?[0-9]+)?")
    )


def armour(text: str, where: str) -> tuple[ArmourRow, ...]:
    """`Cloth` or `Hide (2)`."""
    found = _gear(text, r"-?[0-9]+[dD]?")
    for name, _, _ in found:
        if name.isdigit():
            raise BadInput("armour", f"Name the armour as well, as in Flak vest ({name}).")
    return tuple(
        ArmourRow(where, name, values.rating(detail) if detail else None, in_use=used)
        for name, detail, used in found
    )


def _gear(text: str, figure: str) -> list[tuple[str, str, bool]]:
    """Each name, its figure, and whether it is in use: the first is, unless one is marked."""
    found = []
    listed = pieces(text)
    marks = [_MARK.search(piece) for piece in listed]
    for position, (piece, mark) in enumerate(zip(listed, marks, strict=True)):
        name, detail = _MARK.sub("", piece), ""
        if (match := _DETAIL.fullmatch(name)) and re.fullmatch(figure, match[2] or match[4] or ""):
            name, detail = match[1] or match[3], match[2] or match[4]
        in_use = bool(mark and mark[1]) if any(marks) else not position
        found.append((values.name(name), detail, in_use))
    return found

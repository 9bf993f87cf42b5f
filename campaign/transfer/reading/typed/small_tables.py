"""The small tables of one character's sheet, as the lines that would say the same."""

import re
from collections.abc import Iterator

from campaign.transfer.reading import characters
from campaign.transfer.reading.cells import heading
from campaign.transfer.reading.grids.tables import Sheet, on_its_side
from campaign.transfer.reading.text import key, keys
from campaign.transfer.reading.typed import words
from campaign.transfer.reading.typed.markdown import Line
from campaign.transfer.reading.typed.profiles import STAT

_VALUES = keys("value, values, score, scores, full, max, base, rating, stat, stats, upp")
_MODIFIERS = keys("dm, dms, mod, mods, modifier, modifiers")
_LEVELS = keys("level, lvl, rank, rating, value, score")
_FIGURES = {"weapons": keys("damage, dmg"), "armour": keys("rating, protection, ar")}


def lists_characters(table: Sheet) -> bool:
    (_, header), *rows = table.rows
    if any(key(row[0]) in _VALUES | _MODIFIERS for _, row in rows[:2]) and stat_columns(header):
        return False
    sideways = len(header) > 2 and on_its_side(list(table.rows), characters.LAYOUT)
    # Mongoose prints a beast's Skills and Attacks as further rows under Animal, Hits and Speed.
    one_beast = words.heads_a_beast(header) and any(words.field(row[0]) for _, row in rows)
    return bool(sideways or (characters.LAYOUT.columns(header) and not one_beast))


def as_lines(table: Sheet) -> Iterator[Line]:
    """Each row as the line that would say the same. A header that only names columns is spent."""
    (top, header), *rows = table.rows
    kind, titles = words.FIELDS.get(heading(header[0]), ""), [heading(cell) for cell in header]
    if stat_columns(header):
        lines = [(number, text) for number, row in rows for text in under_stats(header, row)]
    elif kind == "skills" and _LEVELS.intersection(titles):
        lines = [(number, text) for number, row in rows for text in _skills(header, row)]
    elif figures := [at for at, title in enumerate(titles) if title in _FIGURES.get(kind, ())] or (
        [at for at, title in enumerate(titles) if title in _FIGURES["weapons"]]
    ):
        label = kind if kind in _FIGURES else "weapons"
        lines = [(n, text) for n, row in rows for text in _gear(label, header, row, figures[0])]
    elif len(rows) == 1 and len(header) > 2 and not re.search("[0-9]", "".join(header)):
        lines = [
            (rows[0][0], f"{a}: {b}") for a, b in zip(header, _fit(header, rows[0][1]), strict=True)
        ]
    else:
        lines = [(number, _joined(row)) for number, row in [(top, header), *rows]]
    for position, (number, text) in enumerate(lines):
        yield Line(number, text, spaced=not position, tabular=True, under=table.titles)


def stat_columns(header: list[str]) -> list[int]:
    columns = [
        at
        for at, cell in enumerate(header)
        if STAT.fullmatch(heading(cell).removesuffix("standing"))
    ]
    return columns if len(columns) >= 3 else []


def _fit(header: list[str], row: list[str]) -> list[str]:
    """One cell for each heading."""
    last = len(header) - 1
    return [*(row + [""] * last)[:last], " ".join(row[last:])]


def under_stats(header: list[str], row: list[str]) -> Iterator[str]:
    row, columns = _fit(header, row), stat_columns(header)
    values = [row[at].partition("(")[0].strip() for at in columns]
    if key(row[0]) in _MODIFIERS or any(re.match(r"[-+][0-9]", value) for value in values):
        yield f"DMs: {', '.join(filter(None, row))}"
    elif words.FIELDS.get(key(row[0])) == "current":
        yield f"Current: {'-'.join(values)}"
    else:
        yield " ".join(f"{header[at][:3]} {v}" for at, v in zip(columns, values, strict=True))
        others = (at for at, cell in enumerate(row) if at not in columns and cell)
        yield from (f"{header[at]}: {row[at]}" for at in others if key(row[at]) not in _VALUES)


def _skills(header: list[str], row: list[str]) -> Iterator[str]:
    """A table may have several pairs of columns side by side."""
    skill = ""
    for title, cell in zip(header, _fit(header, row), strict=True):
        if heading(title) in _LEVELS and skill + cell:
            yield f"Skills: {skill}-{cell.lstrip('+')}"
            skill = ""
        elif words.FIELDS.get(heading(title)) == "skills":
            skill = cell
        elif cell:
            yield f"{title}: {row[0]}, {cell}"


def _gear(label: str, header: list[str], row: list[str], figure: int) -> Iterator[str]:
    row = _fit(header, row)
    unit = "" if heading(header[figure]) in ("damage", "dmg", "rating") else "protection "
    if label == "weapons" and row[figure].isdecimal():
        unit = "damage "
    yield f"{label}: {row[0]} ({unit}{row[figure]})" if key(row[figure]) else f"{label}: {row[0]}"
    rest = [f"{header[at]} {cell}" for at, cell in enumerate(row) if at not in (0, figure) and cell]
    if rest:
        yield f"Of the {row[0]}: {', '.join(rest)}"


def _joined(row: list[str]) -> str:
    cells = [cell.rstrip(":") for cell in row if cell]
    return (": " if len(cells) == 2 else " | ").join(cells)

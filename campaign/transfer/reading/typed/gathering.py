"""Values that are spread over several lines, or stand under their labels, brought together."""

import re
from collections.abc import Iterator
from dataclasses import replace

from campaign.transfer.reading.text import key
from campaign.transfer.reading.typed import words
from campaign.transfer.reading.typed.markdown import Line
from campaign.transfer.reading.typed.profiles import NAMED_VALUES, named_values
from campaign.transfer.reading.typed.small_tables import stat_columns, under_stats

_BEAST = re.compile(r"(\D+?)[ |]+([0-9]{1,3})[ |]+([0-9].*)")
_ATHLETICS = re.compile(r"(?i)athletics\W*[0-9]?")
_SPECIALITY = re.compile(r"(?i)(strength|dexterity|endurance)[-: ]+([0-5])")


def gathered(lines: list[Line]) -> list[Line]:
    """With each character's named values on one line, and what stood beside them below it."""
    found: list[Line] = []
    at, before, after, values = 0, "", "", dict[str, str]()
    for line in _with_headers_joined(list(_with_athletics_named(lines))):
        run = NAMED_VALUES.search(line.text)
        more = named_values(run[0]) if run else {}
        if run and more and values and not run.start() and not more.keys() & values.keys():
            values |= more
            said = " ".join(f"{stat.upper()} {value}" for stat, value in values.items())
            found[at] = replace(found[at], text=before + said)
            beside, after = [(found[at], after), (line, line.text[run.end() :])], ""
            found += [
                Line(each.number, text, under=each.under) for each, text in beside if key(text)
            ]
        else:
            at, values = len(found), more
            before, after = (line.text[: run.start()], line.text[run.end() :]) if run else ("", "")
            found.append(line)
    return found


def _with_athletics_named(lines: list[Line]) -> Iterator[Line]:
    """Under Athletics, `Strength 2` is a speciality and no characteristic."""
    under = False
    for line in lines:
        speciality = _SPECIALITY.fullmatch(line.text) if under else None
        under = bool(speciality or _ATHLETICS.fullmatch(line.text))
        yield replace(line, text=speciality.expand(r"Athletics (\1)-\2")) if speciality else line


def _with_headers_joined(lines: list[Line]) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        said = _under(lines[at].text, lines[at + 1].text) if at + 1 < len(lines) else []
        for position, text in enumerate(said or [lines[at].text]):
            yield replace(lines[at], text=text, spaced=lines[at].spaced and not position)
        at += 2 if said else 1


def _under(above: str, below: str) -> list[str]:
    """`STR DEX END` above `7 8 9` is `STR 7 DEX 8 END 9`. Nothing, if `above` is no header."""
    header = _cells(above)
    if len(header) > 8:
        return []
    if stat_columns(header):
        row = _cells(re.sub(r" ?\([-+]?[0-9]\)", "", below))
        fits = len(row) == len(header) and all(len(each) < 3 for each in row)
        return list(under_stats(header, row)) if fits else []
    if words.heads_a_beast(header) and (beast := _BEAST.fullmatch(below)):
        return [f"Name: {beast[1]}", f"Hits: {beast[2]}", f"Speed: {beast[3]}"]
    if key(header[0]) == "name" and header[1:] and all(map(words.is_a_detail, header[1:])):
        row = below.split("|")
        if len(row) == len(header):
            return [f"{label}: {cell.strip()}" for label, cell in zip(header, row, strict=True)]
    return []


def _cells(text: str) -> list[str]:
    return re.split(r"[ |,;]+", text.strip("| "))

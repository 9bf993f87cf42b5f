"""Bytes in, rows out. The content decides the format, since pasted text has no file name.

`grids` reads spreadsheets, `typed` stat blocks and Markdown, and `foundry` Foundry VTT's files.
The first two only find each row's `Cells`, which `characters` or `gear` then makes into a row.
The other modules each read one kind of cell, such as `skills`, `kit` or `standing`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePath

from campaign.transfer import limits
from campaign.transfer.reading import characters, foundry, gear, standing, typed
from campaign.transfer.reading.cells import Layout
from campaign.transfer.reading.grids import separated, workbooks
from campaign.transfer.reading.grids.tables import read_tables
from campaign.transfer.reading.text import decode
from campaign.transfer.reading.typed import markdown, profiles
from campaign.transfer.rows import NothingFound, Reading, placed

TextReader = Callable[[str, str, Reading], None]


@dataclass(frozen=True)
class Source:
    """An uploaded file, or pasted text. Notes name it if it is read `among_others`."""

    name: str
    content: bytes | str
    among_others: bool = False


@dataclass(frozen=True)
class _Readers:
    layout: Layout
    foundry: TextReader
    typed: TextReader


def read_characters(sources: Iterable[Source]) -> Reading:
    reading = _read(list(sources), _Readers(characters.LAYOUT, foundry.read_actors, typed.read))
    standing.hide_odd_roles(reading)
    return reading


def read_gear(sources: Iterable[Source]) -> Reading:
    return _read(list(sources), _Readers(gear.LAYOUT, foundry.read_gear, typed.read_gear))


def _read(sources: list[Source], readers: _Readers) -> Reading:
    reading, barren = Reading(), []
    with reading.checking(""):
        limits.check_size(sum(len(source.content) for source in sources))
        for source in sources:
            where = source.name if len(sources) > 1 or source.among_others else ""
            with reading.checking(where):
                try:
                    _read_one(source, where, reading, readers)
                except NothingFound as error:
                    barren.append((placed(where, error.message), error.explained))
            if len(reading) > limits.MOST_ROWS:
                break
    if len(reading):
        reading.doubts += [message for message, explained in barren if not explained]
    else:
        reading.refusals += [message for message, _ in barren]
    return reading


def _read_one(source: Source, where: str, reading: Reading, readers: _Readers) -> None:
    before = len(reading), len(reading.refusals)
    doubts, notes = len(reading.doubts), len(reading.notes)
    if workbooks.is_workbook(content := source.content):
        read_tables(workbooks.sheets(content, where, reading), readers.layout, where, reading)
    else:
        suffix = PurePath(source.name).suffix.lower()
        _read_text(decode(content, where, reading), suffix, where, reading, readers)
    if before == (len(reading), len(reading.refusals)):
        why = (reading.doubts[doubts:] + reading.notes[notes:])[:3]
        nothing = f"There are no {readers.layout.things} in this."
        raise NothingFound("file", " ".join([nothing, *why]), explained=bool(why))


def _read_text(text: str, suffix: str, where: str, reading: Reading, readers: _Readers) -> None:
    if foundry.is_pack(text, suffix):
        return readers.foundry(text, where, reading)
    sheet, headed = separated.sheet(text, readers.layout)
    if headed and (sheet.separator != "|" or not markdown.has_table(text)):
        return read_tables([sheet], readers.layout, where, reading)
    if suffix in (".csv", ".tsv"):
        if not profiles.anywhere(text.lstrip().partition("\n")[0]):
            return read_tables([sheet], readers.layout, where, reading)
        reading.note(where, "There is no row of headings, so each line is read as a stat block.")
    return readers.typed(text, where, reading)

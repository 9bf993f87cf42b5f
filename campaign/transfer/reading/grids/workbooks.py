"""An xlsx workbook as sheets of the text that its owner sees."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from itertools import repeat
from typing import Any, TypeGuard
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from campaign.models.names import clean
from campaign.transfer import limits
from campaign.transfer.reading.cells import Merged, Unreadable
from campaign.transfer.reading.grids.tables import NumberedRow, Sheet
from campaign.transfer.reading.other_files import SAVE_AS, check_is_a_workbook
from campaign.transfer.reading.text import key
from campaign.transfer.reading.values import YES_OR_NO
from campaign.transfer.rows import Reading
from rules.errors import BadInput

_MOST_TAGS_A_CELL = 6
_UNSAVED = (
    "This formula has no saved result. Open the file in a spreadsheet program and save it, "
    "or type the value."
)
# openpyxl shows these only when it loads a sheet whole, which a hostile file can make endless.
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})["']""")
_FOLDED = re.compile(rb'<(?:\w+:)?row [^<>]{0,200}hidden="(?:1|true)"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")


def is_workbook(content: bytes | str) -> TypeGuard[bytes]:
    return isinstance(content, bytes) and content.startswith(b"PK\x03\x04")


def sheets(content: bytes, where: str, reading: Reading) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            _check(archive)
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            if any("comments" in name.lower() for name in archive.namelist()):
                reading.note(where, "Left out the comments on cells.")
            return list(_sheets(content, archive, where, reading))
    except BadInput:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise BadInput("file", f"This is damaged, or is not an xlsx workbook. {SAVE_AS}") from None


def _check(archive: ZipFile) -> None:
    check_is_a_workbook(archive.namelist())
    if sum(each.file_size for each in archive.infolist()) > limits.LARGEST_UNPACKED:
        most = limits.LARGEST_UNPACKED // limits.MEGABYTE
        raise BadInput("file", f"This workbook unpacks to more than {most} MB.")
    # Cells are counted by their tags, since openpyxl builds a row before it shows how long it is.
    tags = 0
    for content in map(archive.read, archive.infolist()):
        limits.check_cells(tags := tags + content.count(b"<") - content.count(b"</"))
        if b"sheetData" in content:
            widest = max(row.count(b"<") for row in content.split(b"row"))
            limits.check_columns(widest // _MOST_TAGS_A_CELL)


def _sheets(content: bytes, archive: ZipFile, where: str, reading: Reading) -> Iterator[Sheet]:
    """A workbook opens either with its formulas or with their results, so it is opened twice."""
    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
    reader.read()
    results, formulas = reader.wb, load_workbook(io.BytesIO(content), read_only=True)
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    # A program that cannot work out a formula may store 0 for it, and ask for this.
    books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    stale = any(b'fullCalcOnLoad="1"' in archive.read(name) for name in books)
    seen = 0
    with closing(results), closing(formulas):
        for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True):
            source = archive.read(paths[sheet.title])
            rows: list[NumberedRow] = []
            written = _cells(twin) if _FORMULA.search(source) else repeat(())
            for number, (row, typed) in enumerate(zip(_cells(sheet), written, strict=False), 1):
                limits.check_cells(seen := seen + (len(row) or 1))
                texts = [_shown(*each, stale) for each in zip(row, typed or row, strict=True)]
                if any(texts):
                    limits.check_lines(len(rows))
                    rows.append((number, texts))
            if rows:
                title = clean(sheet.title)
                if sheet.sheet_state != "visible" or _FOLDED.search(source):
                    folded = f"Sheet {title} hides some or all of its rows. They are read as usual."
                    reading.doubt(where, folded)
                seen = _spread_merged(rows, source, seen)
                yield Sheet(rows, (title,))


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would hide rows
    return sheet.iter_rows()


def _shown(cell: Any, typed: Any, stale: bool) -> str:
    """The cell as its owner sees it, so that a mangled UPP is recognised as one."""
    value = cell.value
    unsaved = cell.data_type != "str" if value is None else stale and value == 0
    if typed.data_type == "f" and unsaved:
        return Unreadable.because(clean(str(getattr(typed.value, "text", typed.value))), _UNSAVED)
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unreadable.because(str(value), f"This formula gives the error {value}. Mend it.")
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, int | float) and "E+" in (cell.number_format or "").upper():
        return f"{value:.3E}"
    return clean(unescape(str(value))).strip()


def _spread_merged(rows: list[NumberedRow], source: bytes, seen: int) -> int:
    """A merged cell counts for each of its rows, and a yes or no for each column too.

    Gives back the count of cells `seen`, with those that were filled.
    """
    numbers = [number for number, _ in rows]
    for area in _MERGED.findall(source):
        left, top, right, bottom = range_boundaries(area.decode())
        first, last = bisect_left(numbers, top), bisect_right(numbers, bottom)
        if first < last and numbers[first] == top and left <= len(rows[first][1]):
            text = rows[first][1][left - 1]
            right = right if key(text[:9]) in YES_OR_NO else left
            limits.check_cells(seen := seen + (last - first) * right)
            below = text if isinstance(text, Unreadable) else Merged(text)
            for number, cells in rows[first:last]:
                cells += [""] * (right - len(cells))
                cells[left - 1 : right] = [text if number == top else below] * (right - left + 1)
    return seen

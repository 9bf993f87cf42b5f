"""Finding the header in a sheet, and reading the rows below it by their headings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from string import digits

from openpyxl.utils import get_column_letter

from campaign.models.limits import LONGEST_NAME
from campaign.transfer import limits
from campaign.transfer.reading.cells import WIDEST, Cells, Layout, Merged, Unreadable, heading
from campaign.transfer.reading.text import excerpt, key
from campaign.transfer.reading.titles import Titles, is_mentioned
from campaign.transfer.rows import Reading, numbered, within
from rules.errors import BadInput, quoted
from rules.notation import counted, listed

SUMS = ("total", "totals", "subtotal", "grandtotal", "average")
ROWS_TO_HEADER = 50

NumberedRow = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    """`rows` are those that hold something, each with its number, which counts `unit`s."""

    rows: Iterable[NumberedRow]
    titles: tuple[str, ...] = ()
    separator: str = ""
    unit: str = "row"


def read_tables(sheets: list[Sheet], layout: Layout, where: str, reading: Reading) -> None:
    headed = False
    for sheet in sheets:
        place = within(where, f"Sheet {sheet.titles[0]}" if len(sheets) > 1 else "")
        if read_sheet(sheet, layout, place, reading):
            headed = True
        elif len(sheets) > 1:
            reading.note(place, f"Left out, since it has no table of {layout.things}.")
    if not headed:
        raise BadInput("file", f"No row of headings was found. A table needs {layout.needs}.")


def read_sheet(sheet: Sheet, layout: Layout, where: str, reading: Reading) -> bool:
    """Whether it has a table. A later header starts a new one, as when armour follows weapons."""
    table, above, unread = None, list[NumberedRow](), dict[str, None]()
    titles = Titles()
    for count, (number, row) in enumerate(sheet.rows):
        limits.check_lines(count)
        place = numbered(where, sheet.unit, number)
        if not (table and layout.certain(table.texts(row))) and (found := layout.columns(row)):
            if table:
                table.finish_row()
            table = _Table(sheet, layout, reading, row, found, unread, titles)
            table.check_header(place)
        elif table:
            table.read(place, row)
        else:
            above.append((number, row))
            titles.add(_words(row))
    if not table:
        turned = on_its_side(above, layout) if sheet.unit != "column" else None
        return bool(
            turned and read_sheet(replace(turned, titles=sheet.titles), layout, where, reading)
        )
    table.finish_row()
    if above:
        said = excerpt("; ".join(_words(row) for _, row in above[:ROWS_TO_HEADER]))
        left_out = f"Left out {counted(len(above), sheet.unit)} above the headings: {said}."
        # A title has one cell, so a fuller row may be somebody.
        full = any(len(list(filter(None, row))) > 1 for _, row in above)
        (reading.doubt if full else reading.note)(where, left_out)
    if unread:
        reading.note(where, f"Left out the columns that Sickbay does not use: {listed(unread)}.")
    return True


def on_its_side(rows: list[NumberedRow], layout: Layout) -> Sheet | None:
    """The sheet turned round, if its headings run down the first column."""
    if len(rows) > ROWS_TO_HEADER or "name" not in layout.fields([row[0] for _, row in rows]):
        return None
    columns = [list(each) for each in zip_longest(*(row for _, row in rows), fillvalue="")]
    if not layout.columns(columns[0]):
        return None
    return Sheet([each for each in enumerate(columns, 1) if any(each[1])], unit="column")


def _words(row: list[str]) -> str:
    return " ".join(filter(None, row))


def _joined(parts: dict[str, list[str]]) -> dict[str, str]:
    """Each field's cells as one. A lone or unreadable cell keeps what is known about it."""
    return {
        name: next((c for c in cells if len(cells) == 1 or isinstance(c, Unreadable)), "")
        or "\n".join(cells)
        for name, cells in parts.items()
    }


@dataclass
class _Table:
    """`unread` gathers the headings of the cells that nothing took.

    A row is `held` until the next is seen, since that may carry on its lists.
    """

    sheet: Sheet
    layout: Layout
    reading: Reading
    header: list[str]
    columns: dict[str, int]
    unread: dict[str, None]
    titles: Titles
    held: tuple[str, dict[str, list[str]]] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.fields = {at: name for name, at in self.columns.items()}
        for at, cell in enumerate(self.header[:WIDEST]):  # Skill 1 and Skill 2 make one list
            name = self.layout.field_for(cell.rstrip(digits)) if cell[-1:].isdigit() else ""
            if name in self.layout.lists:
                self.fields[at] = name
                self.columns.setdefault(name, at)

    def check_header(self, where: str) -> None:
        words = [heading(cell) for cell in self.header[:WIDEST]]
        for at in self.fields:
            if words[at] and words.count(words[at]) > 1:
                twice = f"Two columns are headed {quoted(self.header[at])}. Rename one."
                self.reading.refuse(where, twice)
        for at, cell in enumerate(self.header[:WIDEST]):
            name = self.layout.field_for(cell) if cell and at not in self.fields else ""
            if name in self.columns:
                used = self._heading(self.columns[name])
                rivals = f"Column {used} is read, and not {self._heading(at)}, which is like it."
                self.reading.doubt(where, f"{rivals} If that is wrong, rename {used}.")
        if "name" not in self.layout.fields(self.header):
            column = self._heading(self.columns["name"])
            self.reading.note(where, f"With no Name column, names are taken from column {column}.")

    def texts(self, row: list[str]) -> dict[str, str]:
        parts: dict[str, list[str]] = {name: [] for name in self.columns}
        for at, cell in enumerate(row):
            if cell:
                parts.setdefault(self.fields.get(at, str(at)), []).append(cell)
        return _joined(parts)

    def read(self, where: str, row: list[str]) -> None:
        texts = self.texts(row)
        if self._carries_on(where, texts):
            return
        self.finish_row()
        needed = (texts.get(name, "") for fields in self.layout.one_of for name in fields)
        figures = any(re.search("[0-9]|^[A-F]{6}$", text) for text in needed)
        # A title may have a dash in each of its other cells.
        said = {cell for cell in row if cell.strip("-–—=" if all(row) else "")}
        if not self.layout.certain(texts) and key(texts["name"]) in SUMS:
            self.reading.note(where, "Left out, since it sums up the table.")
        elif len(said) == 1 and (not figures or texts["name"]):
            self.titles.add(section := said.pop())
            title = f"Left out {excerpt(section)}: with no figures, it is taken as a title."
            self.reading.doubt(where, title)
        elif self.sheet.separator and any(row[len(self.header) :]):
            self.reading.refuse(
                where,
                "This row has more cells than there are headings. Put quote marks around "
                f"any cell that holds a {self.sheet.separator!r}.",
            )
        else:
            self.held = where, {name: [text] for name, text in texts.items()}

    def finish_row(self) -> None:
        if not self.held:
            return
        (where, parts), self.held = self.held, None
        texts = _joined(parts)
        headings = {name: self._heading(self.columns.get(name, name)) for name in texts}
        titles = (*self.sheet.titles, *self.titles.over_someone())
        self.layout.read(cells := Cells(where, texts, self.reading, headings, titles))
        self.unread |= {headings[name]: None for name, text in cells.unread.items() if key(text)}

    def _carries_on(self, where: str, texts: dict[str, str]) -> bool:
        """Add it to the row above, if it has no name or figures of its own, but only lists."""
        if not self.held:
            return False
        parts = self.held[1]
        own = {name: text for name, text in texts.items() if text and not isinstance(text, Merged)}
        if not own or not own.keys() <= set(self.layout.lists):
            return False
        if not texts["name"] and any(map(is_mentioned, own.values())):
            return False  # it may be a title, such as Hidden NPCs, in any column
        for name, text in own.items():
            parts[name].append(text)
        said = excerpt(", ".join(own.values()))
        report = self.reading.note if texts["name"] else self.reading.doubt
        report(where, f"{said} is given to {excerpt(parts['name'][0])}, in the row above.")
        return True

    def _heading(self, position: int | str) -> str:
        at = int(position)
        written = "".join(self.header[at : at + 1])[:LONGEST_NAME]
        return " ".join(written.split()) or get_column_letter(at + 1)

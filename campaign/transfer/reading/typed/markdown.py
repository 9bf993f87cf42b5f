"""Markdown, or plain text, as tables and as lines that are free of markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from campaign.models.names import one_line
from campaign.transfer import limits
from campaign.transfer.reading.cells import Layout
from campaign.transfer.reading.grids.tables import NumberedRow, Sheet
from campaign.transfer.reading.typed.profiles import SHORT_STATS
from rules.errors import BadInput

# Only headings and tables are wanted. Other blocks, such as indented code, would hide them.
_BLOCKS = MarkdownIt("zero").enable(["table", "heading", "lheading"]).disable("inline")
_RULE = re.compile(r"[-=_*+~|: ]*")
_BULLET = re.compile(r"^(?:[-*+•#:;=]{1,6} (?:\[[ xX]\] )?|•)| (?:#{1,6}|={2,6})$")
_WORDS = re.compile(r"\S+(?: \S+)*")
# Columns of characteristics are often only one space apart.
_NARROW = re.compile(rf"(?i)(?: (?:{SHORT_STATS})\b){{3}}")
_NARROW_HEADING = re.compile(r"\S+")
_NARROW_CELL = re.compile(r"(?:[0-9]{1,2}|[A-H])(?!\S)|\S+(?: [^\W\d]{2}\S*)*")
# markdown-it's own inline parser takes minutes over the largest text that an import allows.
_MARKUP = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?i)<br ?/?>", "; "),
        (
            r"(?i)</?(?:[biup]|em|strong|code|span|div|small|details|summary|li|[uo]l|h[1-6])\b[^<>]{0,99}>",
            "",
        ),
        (
            r"(?i)\[/?(?:[biu]|code|quote|list|color|size|font)(?:=[^\[\]]{1,30})?\]",
            "",
        ),  # a forum's
        (r"!?\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]", r"\1"),
        (r"!?\[([^\[\]]{0,200})\]\([^()\s]{0,300}\)", r"\1"),
        ("'{2,5}", ""),  # a wiki's bold and italics
        (r"`|(?<![\\0-9])\*+|(?<!\\)\*+(?![0-9])|(?<![\w\\])_+|(?<![\\_])_+(?!\w)", ""),
        (r"\\([^\w\s]|_|$)", r"\1"),
        ("[‐-―−]", "-"),
        ("^[─-╿ ]+|[─-╿]+$", ""),
        ("[─-╿]+", "|"),
    )
]


@dataclass(frozen=True)
class Line:
    """`level` is a heading's, and 0 for any other line. A gap above makes it `spaced`.

    It is `under` these headings, nearest last.
    """

    number: int
    text: str
    level: int = 0
    spaced: bool = False
    tabular: bool = False
    under: tuple[str, ...] = ()


def has_table(text: str) -> bool:
    rules = (line for line in text.split("\n") if "|" in line and "-" in line)
    return any(map(_RULE.fullmatch, rules))


def parts(text: str, layout: Layout) -> Iterator[Line | Sheet]:
    """A table is Markdown's, or has `layout`'s headings and columns that are lined up."""
    raw = _lines(text)
    levels, table_ends = _structure(raw)
    at, spaced, headings = 0, True, dict[int, str]()
    while at < len(raw):
        if at in table_ends:
            rows, at = _piped(raw, at, table_ends[at])
        else:
            rows, at = _lined_up(raw, at, layout)
        if rows:
            yield Sheet(rows, tuple(headings.values()), "|", "line")
            spaced = True
            continue
        if not (blank := _RULE.fullmatch(line := _plain_line(raw[at]))):
            if level := levels.get(at, 0):
                headings = {above: text for above, text in headings.items() if above < level}
            yield Line(at + 1, line, level, spaced, under=tuple(headings.values()))
            headings |= {level: line} if level else {}
        at, spaced = at + 1, bool(blank)


def _lines(text: str) -> list[str]:
    limits.check_lines(text.count("\n"))
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LONGEST_LINE:
            raise BadInput("file", f"Line {number} is over {limits.LONGEST_LINE:,} letters long.")
    return [re.sub(r"^ {0,3}(?:> ?)+", "", line.replace("\xa0", " ")) for line in lines]


def _structure(raw: list[str]) -> tuple[dict[int, int], dict[int, int]]:
    """By its first line, each heading's level and each table's end."""
    levels, table_ends = {}, {}
    for token in _BLOCKS.parse("\n".join(line.strip() for line in raw)):
        first, end = token.map or (0, 0)
        # A line of dashes under a stat block only parts it from the next.
        if token.type == "heading_open" and end - first <= 2:
            levels[first] = int(token.tag[1])
        elif token.type == "table_open":
            table_ends[first] = end
    return levels, table_ends


def _piped(raw: list[str], first: int, end: int) -> tuple[list[NumberedRow], int]:
    """Markdown would drop a cell with no heading, and take a line of text below for a row."""
    end = next((at for at in range(first + 2, end) if "|" not in raw[at]), end)
    rows = []
    for at in (first, *range(first + 2, end)):
        cells = escapedSplit(re.sub(r"^\||(?<!\\)\|$", "", raw[at].strip()))
        if any(plain := [_plain(cell) for cell in cells]):
            rows.append((at + 1, plain))
    return (rows, end) if rows else ([], end - 1)


def _lined_up(raw: list[str], first: int, layout: Layout) -> tuple[list[NumberedRow], int]:
    """Each run of words goes to the heading that it overlaps most, or else is nearest to."""
    narrow = _NARROW.search(raw[first])
    a_heading, a_cell = (_NARROW_HEADING, _NARROW_CELL) if narrow else (_WORDS, _WORDS)
    header = list(a_heading.finditer(raw[first].expandtabs()))
    if not 1 < len(header) < 30:
        return [], first
    names = [_plain(each[0]) for each in header]
    found = layout.fields(names)
    # An animal's wounds and habits share a heading, so its rows are read one line at a time.
    if "name" not in found or "hits" in found or not layout.columns(names):
        return [], first
    rows, at = [(first + 1, names)], first + 1
    while at < len(raw) and raw[at].strip():
        runs = [] if _RULE.fullmatch(raw[at]) else list(a_cell.finditer(raw[at].expandtabs()))
        cells = [""] * len(header)
        for position, run in enumerate(runs):
            overlaps = [min(run.end(), h.end()) - max(run.start(), h.start()) for h in header]
            column = position if len(runs) == len(header) else overlaps.index(max(overlaps))
            cells[column] = f"{cells[column]} {_plain(run[0])}".strip()
        if len(runs) == 1 and re.search("[0-9]", raw[at]):
            break  # Not lined up, so it is left to be read as a stat block.
        rows += [(at + 1, cells)] if any(cells) else []
        at += 1
    return rows, at


def _plain_line(raw: str) -> str:
    return _plain(_BULLET.sub("", one_line(re.sub(r"\t\s*", " | ", raw.strip()))))


def _plain(text: str) -> str:
    for markup, plain in _MARKUP:
        text = markup.sub(plain, text)
    return one_line(re.sub(r"&#?\w{2,8};", lambda entity: unescape(entity[0]), text))

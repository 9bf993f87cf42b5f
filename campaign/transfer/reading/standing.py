"""Whether somebody is an NPC, and whether hidden: from their cells, name or titles."""

import re
from dataclasses import replace

from campaign.models.limits import LONGEST_NAME
from campaign.transfer.reading import titles, values
from campaign.transfer.reading.cells import Cells
from campaign.transfer.reading.text import excerpt, key, keys
from campaign.transfer.rows import Reading
from rules.errors import BadInput

HIDDEN = keys("hidden, secret, hidden npc, secret npc")
IS_NPC = dict.fromkeys(keys("npc, non-player, non-player character, creature, animal"), True)
IS_NPC |= dict.fromkeys(keys("enemy, foe, opponent, villain, patron"), True)
IS_NPC |= dict.fromkeys(keys("pc, player, player character, traveller"), False)
TAG = re.compile(r"[(\[](?:(?:hidden|secret)(?:,? NPC)?|(?:NPC, ?)hidden|N?PC)[)\]]", re.IGNORECASE)
_IN_A_NAME = re.compile(
    rf"(?i:{TAG.pattern}|[(\[](?:{titles.SECRET})[)\]])|^N?PC(?::| -)? (?=[^\W\d]{{2}})"
)
_IS_HIDDEN = dict.fromkeys(HIDDEN, True) | {"visible": False, "shown": False}
_SECRET_NOTE = re.compile(r"(?im)^(?:notes?: )?[(\[]?(hidden|secret|(?:gm|referee) only)[)\].!]?$")
_SAYS_PC = re.compile(r"(?i)\bPC\b|: player(?: character)?$")


def untagged(cells: Cells, name: str) -> str:
    """`NPC Mo` and `Mo (hidden)` are Mo, unless a cell says PC or NPC, as a roster's does."""
    if cells["npc"] or key(cells["kind"]) in IS_NPC:
        return name
    return " ".join(_IN_A_NAME.sub("", name).split()) or name


def is_npc(cells: Cells, name: str) -> bool | None:
    """None if nothing says. Their own cells come first, and then the nearest title."""
    meanings = IS_NPC | dict.fromkeys(HIDDEN, True)
    if cells["npc"]:
        either = values.YES_OR_NO | meanings
        return cells.get(
            "npc", lambda text: values.keyword(text, either, "yes, no, PC or NPC"), None
        )
    if key(cells["kind"]) in meanings:
        return meanings[key(cells.take("kind"))]
    for word in _asides(cells):
        if key(word) in ("npc", "pc"):
            return IS_NPC[key(word)]
    for title in reversed(cells.titles):
        npcs, pcs = bool(titles.NPCS.search(title)), bool(titles.PCS.search(title))
        if npcs and not pcs:
            cells.reading.note(cells.where, f"{name} is an NPC, because of {excerpt(title)}.")
        if npcs or pcs:
            return None if npcs and pcs else npcs
    return None


def is_hidden(cells: Cells, name: str) -> tuple[bool, str]:
    """Whether they are hidden, and any words that leave it in doubt. In doubt, they are."""
    for column, yes in (("hidden", True), ("visible", False)):
        meanings = {word: said is yes for word, said in values.YES_OR_NO.items()} | _IS_HIDDEN
        try:
            if cells[column]:
                return values.keyword(cells.parsed(column, str), meanings, "yes or no"), ""
        except BadInput as error:
            unsure = f"{name} is hidden until you say otherwise."
            cells.reading.doubt(cells.at(column), f"{error.message} {unsure}")
            return True, cells[column][:LONGEST_NAME]
    if HIDDEN.intersection(map(key, [cells["kind"], cells["npc"], *_tags(cells)])):
        return True, ""
    asides = list(filter(titles.SECRECY.fullmatch, _asides(cells)))
    if not cells.texts.keys() & {"hidden", "visible"}:  # or that is where it would be said
        asides += _SECRET_NOTE.findall(cells["notes"])
    for words in (*cells.titles, *asides):
        if _says_secret(words):
            cells.reading.doubt(cells.where, f"{name} is hidden, because of {excerpt(words)}.")
            return True, words
    return False, ""


def _says_secret(words: str) -> bool:
    """A long heading, such as an adventure's name, counts only with a colon, or over NPCs."""
    over_npcs = ":" in words or titles.NPCS.search(words)
    longest = titles.LONGEST_MARKED if over_npcs else titles.LONGEST
    return len(words) < longest and bool(titles.SECRECY.search(words))


def _tags(cells: Cells) -> list[str]:
    tags = _IN_A_NAME.findall(cells["name"][:LONGEST_NAME])
    return [word.strip("()[] ") for tag in tags for word in tag.split(",")]


def _asides(cells: Cells) -> list[str]:
    """Where else a referee may say it: in the name, or in a column such as Status."""
    others = (text for column, text in cells.unread.items() if column.isdigit())
    return [*_tags(cells), cells["kind"], *others]


def is_a_mark(words: str) -> bool:
    """Whether it is said of one character, as `NPC` or `GM only` is."""
    return key(words) in IS_NPC.keys() | HIDDEN or bool(
        titles.SECRECY.fullmatch(words.strip("()[]"))
    )


def role(cells: Cells) -> str:
    """The cell that may say PC or NPC, under its heading."""
    return cells["kind"] and f"{cells.headings.get('kind', 'Role')}: {cells['kind']}"


def hide_odd_roles(reading: Reading) -> None:
    """In a column that says who is a PC, any other word must not make one."""
    if not any(_SAYS_PC.search(row.role) for row in reading.characters):
        return
    for at, row in enumerate(reading.characters):
        if row.npc is None and key(row.role.partition(": ")[2]):
            reading.characters[at] = replace(row, npc=True, hidden=True)
            neither = f"{excerpt(row.role)} says neither PC nor NPC"
            reading.doubt(row.where, f"{neither}, so {row.name} is a hidden NPC.")

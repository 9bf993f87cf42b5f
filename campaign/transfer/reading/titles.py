"""The titles over a group of characters, which may say that they are PCs, NPCs or a secret."""

import re
from dataclasses import dataclass, field

LONGEST = 30  # letters, or more would be a sentence
LONGEST_MARKED = 80  # for a heading, or a line that ends in a colon

_REFEREE = r"(?:gm|dm|ref|referee)s?['’]?s?"
SECRET = (
    rf"hidden|secrets?|spoilers?|unrevealed|{_REFEREE}(?: eyes)?[- ]only"
    rf"|for the {_REFEREE}(?: eyes)?(?: only)?|(?:not for|unknown to) (?:the )?players"
)
_NPC = (
    r"NPC['’]?s?|non[- ]?player(?: characters)?|foes|enemies|villains|opponents|opposition"
    r"|antagonists|adversaries|hostiles|bad guys|monsters|patrons|allies|rivals|contacts"
)
# Not the PCs of `People the PCs will meet`.
_PC = (
    r"(?<!non[- ])(?<!not )(?<!\w the )(?:PC['’]?s|player characters)(?! (?!of |and |or )[a-z])"
    r"|^\W*(?:the )?(?:players|party)\W*$"
)
SECRECY, NPCS, PCS = (re.compile(rf"(?i)\b(?:{words})(?!\w)") for words in (SECRET, _NPC, _PC))
_PLAIN = re.compile(
    rf"(?i)\W*(?:(?:the|other|major|minor|{SECRET})\W+){{0,3}}(?:{SECRET}|{_NPC}|{_PC})"
    r"(?: characters)?(?: \([^()]*\))?\W*"
)
_ALSO_ON_A_SHEET = re.compile(r"(?i)\W*(?:secrets?|enemies|patrons|allies|rivals|contacts)\W*")


def is_mentioned(line: str) -> bool:
    """Whether it speaks of secrets, NPCs or PCs."""
    return any(words.search(line) for words in (SECRECY, NPCS, PCS))


def is_plain(line: str) -> bool:
    """Whether it speaks of nothing else, as `Secret NPCs:` does and `The Secret Base` does not."""
    return len(line) < LONGEST_MARKED and bool(_PLAIN.fullmatch(line))


def may_be_a_list(line: str) -> bool:
    """Whether it could as well head a part of one character's sheet, as `Enemies:` could."""
    return bool(_ALSO_ON_A_SHEET.fullmatch(line))


@dataclass
class Titles:
    """The titles that are in force at one place in a file, nearest last.

    A title of NPCs or secrets lasts until another says who follows. One of PCs ends at any title,
    so that `Pirates:` makes nobody a member of the party.
    """

    in_force: list[str] = field(default_factory=list)
    used: bool = False

    def add(self, title: str) -> None:
        if PCS.search(title) or (self.used and NPCS.search(title)):
            self.in_force = []
        self.in_force = [each for each in self.in_force[-3:] if not PCS.search(each)]
        if is_mentioned(title):
            self.in_force.append(title)
            self.used = False

    def drop(self, ended: tuple[str, ...]) -> None:
        self.in_force = [each for each in self.in_force if each not in ended]

    def over_someone(self) -> tuple[str, ...]:
        self.used = True
        return tuple(self.in_force)

"""Finding a UPP, or a creature's hits, among the words of a line."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from campaign.transfer.reading.typed import words

_VALUE = "(?:[0-9]{1,2}|[A-H])"
SHORT_STATS = "STR|DEX|END|INT|EDU|SOC"
STAT = re.compile(
    rf"{SHORT_STATS}|Strength|Dexterity|Endurance|Intelligence|Intellect|Education"
    r"|Social(?:[-_ ]?Sta(?:nding|tus))?",
    re.IGNORECASE,
)
NAMED_VALUE = re.compile(
    rf"\b(?=[SDEI])({STAT.pattern})(?: \((?:{SHORT_STATS})\))?[-.:=| ]{{0,4}}"
    # It may be current/full, or have a letter for a digit, which must not end the run unseen.
    r"([0-9]{1,2}(?:/[1-9][0-9]?)?|[0-9][OIl]|(?<!\w)(?:[OIl][0-9]|(?-i:[A-H])))(?![\w+])"
    r"(?: ?[(\[](?:DM ?)?[-+]?[0-9A-F]{1,2}[)\]]|[ |/]{1,3}(?:DM ?)?(?:[-+][0-9]|0)\b)?",
    re.IGNORECASE,
)
NAMED_VALUES = re.compile(rf"(?:{NAMED_VALUE.pattern}[-,;/|. ]{{0,4}}){{1,6}}", re.IGNORECASE)


class Shape(Enum):
    """A `SHORT` one is three values. A `MISTYPED` one must not pass for a remark."""

    NAMED = auto()
    DIGITS = auto()
    MISTYPED = auto()
    SHORT = auto()
    HITS = auto()


_PSI = r"(?:[-/](?:1[0-5]|[0-9A-Z]))?"
# Surest first, each with an example.
_SHAPES = [
    (Shape.DIGITS, rf"(?=[A-H]{{0,5}}[0-9])[0-9A-H]{{6}}{_PSI}"),  # 8A7965-9
    (Shape.DIGITS, rf"{_VALUE}(?: ?[-,|/;] ?{_VALUE}){{5,9}}"),  # 8-10-7-9-6-5
    (Shape.DIGITS, rf"{_VALUE}(?: {_VALUE}){{5,9}}"),  # 8 10 7 9 6 5
    (Shape.DIGITS, rf"(?=(?:[A-Z]{{0,3}}[0-9]){{3}})[0-9A-Z]{{6}}{_PSI}"),  # 78S977
    (Shape.DIGITS, r"(?-i:[A-F]{6})|[2-9A-F]{3} [2-9A-F]{3}"),  # AAAAAA, 8A7 965
    (Shape.MISTYPED, r"(?=[-.A-F]{0,6}[2-9])(?=\S{7}(?!\S))[2-9A-F]+[-.][2-9A-F]+"),  # 8A-7965
    (Shape.MISTYPED, r"(?![0-9]*00\b)(?=(?:[A-Z]{0,3}[0-9]){4})[0-9A-Z]{5,8}"),  # 7777777
    (Shape.MISTYPED, r"(?![0-9]+D6\b)(?=[A-F]{0,4}[2-9])[2-9A-F]{4,7}"),  # 8A79
    (Shape.MISTYPED, r"(?=[0-9A-F?_]{6}(?!\S))[0-9A-F]{1,5}[?_][0-9A-F?_]*"),  # 8A?965
    (Shape.MISTYPED, rf"{_VALUE}(?:(?:-{_VALUE}){{3,4}}|(?: {_VALUE}){{4}})"),  # 8-10-7-9
    (Shape.HITS, r"[1-9][0-9]{0,2}/[0-9]{1,3}"),  # 12/5
    (Shape.SHORT, rf"{_VALUE}(?:-{_VALUE}){{2}}"),  # 9-8-7
    (Shape.SHORT, r"(?![0-9]D6)(?=[A-F]{0,2}[0-9])[1-9A-F]{3}(?=[ ,~]*$)"),  # 987, at the end
]
# No shape is part of a longer word or number.
_ALONE = r"(?i)(?<![\w/#+])(?=\w)(?<![0-9][-.,])(?:%s)(?![\w/%%]|[-.][0-9]|-\w\b)"
_PATTERNS = [(shape, re.compile(_ALONE % pattern)) for shape, pattern in _SHAPES]
_ANY_SHAPE = re.compile(_ALONE % "|".join(pattern for _, pattern in _SHAPES))
_LOOKALIKE = re.compile(
    r"(?<![0-9][-,./])(?<![0-9A-Z])(?:[0-9]{1,4}[A-F][0-9A-Z]{0,7}|[A-F]{1,4}[0-9][0-9A-Z]{2,7}"
    r"|[0-9]{4,8}[A-Z]?|UPP)\b(?!-[0-9A-Z]\b|[-,][0-9]{3}\b)"
)
_OTHER_NUMBER = re.compile(r"[0-9]{1,2}D[36D]?|[0-9]+00|[0-2][0-9]{3}")
_LABELLED = re.compile(r"(?i)\bUPP ?[:=] ?(\S{1,20})|^Hits ?[:=]? ?([0-9]{1,2})$")


@dataclass(frozen=True)
class Profile:
    """`text` lies from `start` to `end` of its line."""

    shape: Shape
    text: str
    start: int
    end: int

    @property
    def cells(self) -> dict[str, str]:
        if self.shape is Shape.NAMED:
            return named_values(self.text)
        return {"hits" if self.shape is Shape.HITS else "upp": self.text.replace("|", ",")}

    @property
    def unmistakable(self) -> bool:
        """Whether it could hardly be any other kind of number."""
        return self.shape is Shape.NAMED or (
            self.shape is Shape.DIGITS and not self.text.isdecimal()
        )

    @property
    def unlikely(self) -> bool:
        """Whether it is more like a word or a serial number, since 2D gives no 0 or 1."""
        serial = len(self.text) == 6 and self.text.isdecimal() and min(self.text) < "2"
        return self.shape is Shape.DIGITS and (serial or self.text.isalpha())


def named_values(text: str) -> dict[str, str]:
    return {stat[:3].lower(): value for stat, value in NAMED_VALUE.findall(text)}


@lru_cache(maxsize=64)  # each step of the reading asks about the same line
def first(line: str) -> Profile | None:
    """The leftmost of the surest shape."""
    if not re.search("[0-9]|[A-F]{6}|UPP", line):
        return None
    for run in NAMED_VALUES.finditer(line):
        if len(named_values(run[0])) >= 3:
            return Profile(Shape.NAMED, run[0], *run.span())
    bare = words.without_asides(line)
    leftmost = _ANY_SHAPE.search(bare)
    for shape, pattern in _PATTERNS if leftmost else ():
        match = leftmost and pattern.search(bare, leftmost.start())
        if match and not re.fullmatch(r"[0-3](?:\W+[0-3])+", match[0]):
            return Profile(shape, match[0], *match.span())
    if match := _LABELLED.search(line):
        shape = Shape.MISTYPED if match[1] else Shape.HITS
        return Profile(shape, match[1] or match[2], *match.span(1 if match[1] else 2))
    return None


def lookalike(remark: str) -> str:
    """Whatever could be a UPP gone wrong, in text that made no character. It errs towards yes."""
    if (profile := first(remark)) and profile.shape in (Shape.NAMED, Shape.DIGITS):
        return profile.text.strip()
    bare = words.without_asides(remark)
    found = (each for each in _LOOKALIKE.findall(bare) if not _OTHER_NUMBER.fullmatch(each))
    return next(found, "")


def anywhere(line: str) -> bool:
    return first(line[:200]) is not None

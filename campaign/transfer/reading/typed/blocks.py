"""Sharing lines out among characters. Every line ends in exactly one block.

A line with a profile makes a character. Their block starts at their name, which may stand above
it, and runs on until something else begins. A block with no profile is left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from campaign.transfer.reading import standing, titles, values
from campaign.transfer.reading.text import excerpt, key
from campaign.transfer.reading.typed import profiles, words
from campaign.transfer.reading.typed.markdown import Line
from campaign.transfer.reading.typed.marks import Mark, marked
from campaign.transfer.reading.typed.profiles import Profile, Shape

FURTHEST_NAME = 60  # lines above its profile


@dataclass
class Block:
    """`anchor` is the line with the `profile`, and `named` the line that has only the name.

    An `animal` is the cells of a row of an encounter table. Each doubt has its line's number.
    """

    lines: list[Line] = field(default_factory=list)
    anchor: Line | None = None
    profile: Profile | None = None
    named: Line | None = None
    animal: dict[str, str] = field(default_factory=dict)
    titles: tuple[str, ...] = ()
    doubts: list[tuple[int, str]] = field(default_factory=list)


def of(lines: list[Line], above: titles.Titles) -> Iterator[Block]:
    """`above` holds the titles from higher in the file, and gains those among these lines."""
    marks = list(marked(lines))
    starts = _starts(marks)
    block = Block()
    for at, mark in enumerate(marks):
        line, below = mark.line, marks[at + 1].line if at + 1 < len(marks) else None
        title = at not in starts and _is_a_title(line, below, at + 1 in starts, block)
        above.drop(line.under)  # a heading ends by itself
        if at in starts and block.profile and mark.profile and _is_a_sum(mark.profile, line, block):
            said = f"{mark.profile.text} is taken as a sum, and not as a UPP."
            block.doubts.append((line.number, said))
        elif at in starts:
            yield from [block] if block.lines else []
            if _opens_with_a_title(line.text):
                above.add(line.text.partition(":")[0])
            block = replace(starts[at], titles=(*line.under, *above.over_someone()))
        elif _ends(block, line) or (title and _is_complete(block, line)):
            yield from [block] if block.lines else []
            block = Block()
        if not block.anchor and title:
            above.add(line.text)
        elif _heads_something(line) and titles.is_mentioned(line.text) and line is not block.named:
            above.add("")  # it may be over those who follow, so they are not known to be PCs
        block.lines.append(line)
        block.doubts += [(line.number, mark.doubt)] if mark.doubt else []
    yield from [block] if block.lines else []


def _is_a_title(line: Line, below: Line | None, over_someone: bool, block: Block) -> bool:
    """Whether it is over the characters who follow, and no remark on the one above."""
    text, colon = line.text, line.text.endswith(":")
    if line.level:
        return not block.anchor or _ends(block, line)
    apart = line.spaced or not block.anchor
    if titles.may_be_a_list(text):
        if below and not below.spaced:
            return over_someone and (apart or not standing.is_a_mark(text))
        return apart or (colon and (not below or bool(titles.SECRECY.search(text))))
    if titles.is_plain(text):
        return apart or colon or not standing.is_a_mark(text)
    if colon and len(text) < titles.LONGEST_MARKED and not words.titles_a_part(text):
        leads_on = not below or (over_someone and (apart or not below.spaced))
        return leads_on or (apart and titles.is_mentioned(text))
    if apart and over_someone and below and not below.spaced and not words.field(text):
        label = text.partition(":")[0]
        if titles.is_plain(label) and not titles.may_be_a_list(label):
            return True  # as in `GM only: do not read aloud`
    short = len(text) < titles.LONGEST and (titles.is_mentioned(text) or words.is_a_name(text))
    return short and (not block.anchor or _ends(block, line))


def _heads_something(line: Line) -> bool:
    return bool(line.level) or (line.spaced and line.text.endswith(":"))


def _opens_with_a_title(text: str) -> bool:
    """As `Foes: Bo 777777` does, where `NPC: Bo 777777` speaks only of Bo."""
    label, colon, _ = text.partition(":")
    return bool(colon) and titles.is_plain(label) and not standing.is_a_mark(label)


def _is_complete(block: Block, line: Line) -> bool:
    return block.anchor is not None and line.number > block.anchor.number


def _starts(marks: list[Mark]) -> dict[int, Block]:
    """Each character's block, with no lines yet, by where it starts."""
    starts: dict[int, Block] = {}
    anchors = [at for at, mark in enumerate(marks) if mark.profile or mark.animal]
    last = Block()
    for before, at, after in zip([-1, *anchors], anchors, [*anchors[1:], None], strict=False):
        mark, first = marks[at], at
        block = Block([], mark.line, mark.profile, animal=mark.animal)
        if mark.nameless and mark.profile:
            top = max(before + 1, at - FURTHEST_NAME)
            above = [each.line for each in marks[top:at]]
            shared = after is not None and _share_a_heading(marks[at : after + 1])
            again = _says_it_again(mark.profile, last)
            if names := _names_above(above, mark.line, before < 0, shared, again):
                block.named, first = above[names[0]], top + names[0]
                if len(names) > 1:
                    other = f"This is taken as the name, and not {excerpt(above[names[1]].text)}."
                    block.doubts.append((block.named.number, other))
            elif again:
                continue
        starts[first] = last = block
    return starts


def _share_a_heading(marks: list[Mark]) -> bool:
    one, other = marks[0].profile, marks[-1].profile
    alike = one and other and one.shape is other.shape
    return bool(alike) and not any(mark.line.level for mark in marks[1:])


def _says_it_again(profile: Profile, block: Block) -> bool:
    """A sheet may give a UPP and then the six values, or a total of hits."""
    if not block.profile or block.profile.shape is profile.shape:
        return False
    return Shape.NAMED in (profile.shape, block.profile.shape) or profile.shape is Shape.HITS


def _names_above(
    above: list[Line], anchor: Line, at_top: bool, shared: bool, again: bool
) -> list[int]:
    """Which lines could hold the name, likeliest first. A `shared` heading is over several."""
    labelled = [at for at, line in enumerate(above) if words.field(line.text) == "name"]
    headings = [at for at, line in enumerate(above) if line.level]
    heading = _own_heading(above, headings)
    if labelled and labelled[-1] > (heading if heading is not None else -1):
        return labelled[-1:]
    plain = [
        at
        for at, line in enumerate(above)
        if at > max(headings, default=-1) and not line.tabular and _could_be_a_name(line.text)
    ]
    opening = [at for at in plain if above[at].spaced or at - 1 in headings or (at_top and not at)]
    next_to = [at for at in plain[-1:] if at == len(above) - 1 and not anchor.spaced]
    if heading is not None and not (shared and plain):
        return [heading, *next_to]
    if again and not next_to:
        opening = [at for at in opening if at == len(above) - 1 and not anchor.tabular]
    found = opening[-1:] or ([] if again else next_to)
    return found + [at for at in next_to if found and at not in found]


def _own_heading(above: list[Line], headings: list[int]) -> int | None:
    """The nearest, or under a title such as Characteristics, the one that that is part of."""
    level = 7
    for at in reversed(headings):
        text = above[at].text
        if above[at].level < level and not words.subject(text):
            return None if words.titles_a_group(text) else at
        level = min(level, max(above[at].level, 2))
    return None


def _could_be_a_name(text: str) -> bool:
    title = words.titles_a_part(text) or words.titles_a_group(text)
    aside = text[0] in "([" or words.ASIDE.match(text) or words.label(text.rstrip(":"))[0]
    return not (title or aside or words.has_skills(text)) and words.is_a_name(words.name_in(text))


def _is_a_sum(profile: Profile, line: Line, block: Block) -> bool:
    return bool(values.ROUND_FIGURE.fullmatch(profile.text)) and not _ends(block, line)


def _ends(block: Block, line: Line) -> bool:
    """Whether the line starts something that is not this character."""
    if not _is_complete(block, line):
        return False
    # A sheet that gives a name by its label has a title over it, and its parts are below that.
    level = block.lines[0].level or words.field(block.lines[0].text) == "name"
    if block.animal or words.field(line.text) == "name":
        return True
    if line.level:
        their_own = words.subject(line.text) and key(line.text) != "hidden"
        return not (their_own or (level and line.level > level))
    in_a_section = any(each.level for each in (block.lines[0], *block.lines[-FURTHEST_NAME:]))
    if in_a_section or not line.spaced or line.tabular or words.titles_a_part(block.lines[-1].text):
        return False
    carries_on = words.label(line.text)[0] or words.ASIDE.match(line.text)
    return not (carries_on or words.has_skills(line.text) or profiles.NAMED_VALUES.match(line.text))

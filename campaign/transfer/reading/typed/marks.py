"""Which lines give somebody's profile, judged one line at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from campaign.transfer import limits
from campaign.transfer.reading import animals, kit
from campaign.transfer.reading.text import excerpt, key
from campaign.transfer.reading.typed import profiles, words
from campaign.transfer.reading.typed.markdown import Line
from campaign.transfer.reading.typed.profiles import Profile, Shape

_LONGEST_PAIR = 400  # letters, for two characters on one line
_LAST_CUT = re.compile(r".*(?:[,;|/]|\. | and | & | - |-[0-9] |~ )")
# 2D gives no 0 or 1, so `Guy 777777 with a rifle` is somebody.
_DESCRIBED = re.compile(r"[2-9]{6} (?:with|carries|has|wears|is an?|from|of) ")


@dataclass(frozen=True)
class Mark:
    """A line, with its profile or its cells as an `animal`, or a `doubt` about having neither."""

    line: Line
    profile: Profile | None = None
    animal: dict[str, str] = field(default_factory=dict)
    doubt: str = ""

    @property
    def nameless(self) -> bool:
        return self.profile is not None and not any(name_beside(self.line.text, self.profile))


def marked(lines: list[Line]) -> Iterator[Mark]:
    named = 0
    for count, mark in enumerate(_mark(part) for line in lines for part in _one_each(line)):
        limits.check_lines(count)
        limits.check_rows(named := named + bool(mark.profile and not mark.nameless))
        yield mark


def name_beside(text: str, profile: Profile) -> tuple[str, str]:
    """The name before the profile, or else the one after it, as in `777777 Guy`."""
    before, after = text[: profile.start], text[profile.end :]
    if (name := words.name_in(before)) or words.field(before.strip(" (")) in ("upp", "hits"):
        return name, ""
    first = re.split(r"[,;|~·•]", words.ASIDE.sub("~", after).lstrip(" ,;:|-)"))[0].strip()
    named = words.is_a_name(first) and not words.has_skills(first) and not words.label(first)[0]
    return "", first if named and not re.match(r"(?i)psi\b|\(", first) else ""


def _mark(line: Line) -> Mark:
    if animal := animals.on_line(re.sub(r" \|+ ", " ", line.text)):
        return Mark(line, animal=animal)
    profile = profiles.first(line.text)
    if not profile or _is_a_remark(line.text, profile):
        return Mark(line)
    gear = profile.shape is Shape.HITS and any(kit.sort_out(line.text[: profile.start]))
    if gear and not line.spaced:
        return Mark(line, doubt=f"{excerpt(line.text)} is taken as gear, and kept as a note.")
    if not _is_prose(line.text, profile):
        return Mark(line, profile)
    if profile.shape in (Shape.HITS, Shape.SHORT):
        return Mark(line)
    doubt = f"{excerpt(line.text)} makes no character, though {profile.text.strip()} may be a UPP."
    return Mark(line, doubt=doubt)


def _is_a_remark(text: str, profile: Profile) -> bool:
    """In `Homeworld: Regina 19105` or `Rifle 3D 100/400`, only a sure shape would count."""
    label, before = words.label(text)[0], text[: profile.start]
    if words.FIELDS.get(label) in (*words.LISTS, "current"):
        return True
    if profile.shape in (Shape.NAMED, Shape.DIGITS) or _is_called_a_upp(before):
        return False
    other_label = label and words.FIELDS.get(label) != "name"
    has_dice = re.search(r"\b[0-9]+[dD]6?\b", before)
    return bool(has_dice or (other_label and key(words.name_in(before)) not in ("", label)))


def _is_prose(text: str, profile: Profile) -> bool:
    before, after = text[: profile.start], text[profile.end :]
    if not (name := words.name_in(before)):
        return not key(before) and words.goes_on(after)
    if _is_called_a_upp(before):
        return not words.is_a_name(name)
    among_words = profile.text.isdecimal() and re.match(" [a-z]{2}", words.without_asides(after))
    if among_words and (profile.unlikely or _ends_in_a_small_word(name)):
        return True
    sure = profile.unmistakable or _DESCRIBED.match(text, profile.start)
    label = words.label(text)[0]
    return not (words.is_a_name(label or name) and words.is_a_name(name, "" if sure else after))


def _ends_in_a_small_word(name: str) -> bool:
    return name.split()[-1].islower() and not name.islower()


def may_be_nobody(text: str, profile: Profile) -> bool:
    """Whether it could as well be a remark with a number in it, as `Reward offered 255555`."""
    before = text[: profile.start]
    name = words.name_in(before)
    wordy = name and not profile.unmistakable and _ends_in_a_small_word(name)
    return bool(profile.unlikely or wordy) and not _is_called_a_upp(before)


def _is_called_a_upp(before: str) -> bool:
    return bool(re.search(r"(?i)\bUPP\W{0,9}$", before))


def _one_each(line: Line) -> Iterator[Line]:
    """`Guy 777777, Ila Ven 8A7965` is two lines."""
    text, spaced = line.text, line.spaced
    while cut := _second_begins(text[:_LONGEST_PAIR]):
        yield replace(line, text=text[:cut].rstrip(" ,;|/&-").removesuffix(" and"), spaced=spaced)
        text, spaced = text[cut:].strip(), True
    yield replace(line, text=text, spaced=spaced)


def _second_begins(text: str) -> int:
    """0 if there is no second character."""
    one = _leftmost(text)
    other = one and _leftmost(text[one.end :])
    if not one or not other:
        return 0
    second = one.end + other.start
    between = text[one.end : second]
    if not key(text[: one.start]):  # each name follows its profile
        return second if key(between) and other.shape is one.shape else 0
    head = _LAST_CUT.match(words.without_asides(between).rstrip(" ,;:|-(~"))
    cut = one.end + (head.end() if head else 0)
    name = words.name_in(text[cut:second]).lstrip(") ")
    both = all(_mark(Line(0, half.strip())).profile for half in (text[:cut], text[cut:]))
    return cut if both and name[:1].isalpha() and not name.islower() else 0


def _leftmost(text: str) -> Profile | None:
    found = profiles.first(text)
    while found and (earlier := profiles.first(text[: found.start])):
        if earlier.shape is Shape.SHORT:
            break
        found = earlier
    return found

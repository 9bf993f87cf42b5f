"""A block's cells. Gear is read only where it is labelled, and the rest is kept as notes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from campaign.transfer.limits import LONGEST_LINE
from campaign.transfer.reading import animals, kit, lists, skills, standing, values
from campaign.transfer.reading.cells import Cells
from campaign.transfer.reading.text import excerpt, key, keys
from campaign.transfer.reading.typed import profiles, words
from campaign.transfer.reading.typed.blocks import Block
from campaign.transfer.reading.typed.markdown import Line
from campaign.transfer.reading.typed.marks import may_be_nobody, name_beside
from campaign.transfer.reading.typed.profiles import Profile, Shape
from campaign.transfer.rows import Reading, numbered

_NEXT_LABEL = re.compile(
    r"(?i)(?<!^)(?<!key )(?<!and )(?<!& )"
    r"\b(?=(?:skills?|weapons?|armou?r|equipment|hidden|current) ?:)"
    r"|(?<=[,;.|)0-9] )(?=(?-i:Skills|SKILLS|Weapons|Armou?r) [A-Z])"
)
_STANDING = dict.fromkeys(keys("npc, pc"), "kind")
_STANDING |= dict.fromkeys(standing.HIDDEN, "hidden")
_ABOUT_STANDING = keys("status, type, kind, role, visibility")
_YES_OR_NO = {"npc": "npc", "secret": "hidden", "gmonly": "hidden"}
_NATURAL_WEAPON = re.compile(r"[A-Z][a-z]+ \([1-9][dD]6?(?:[-+][0-9])?\)(?=[,;]|$)")
_CARRIED = re.compile(
    r"(?:^|\. )(?:(?:S?[Hh]e|They) (?:is |are )?(?=[acw])|(?=[ACW]))"
    r"((?i:armed with|carries|wields|wears|wearing) [^.]+)"
)
_LEVEL_OR_STANDING = re.compile(r"(?i)[0-9]|p\W*c|hidden|secret")
_LIKE_A_SKILL = re.compile(r"\b(?!TL|DM|Jump)[A-Z][a-z]{2,20}-(?:1?[0-9]|[lO])\b")


def cells(block: Block, where: str, reading: Reading) -> Cells:
    assert block.anchor
    place = numbered(where, "line", (block.named or block.anchor).number)
    found = _Found(block.animal.copy())
    for line in _rejoined(block) if block.profile else ():
        if line is block.named:
            found.name(line.text)
        elif line is block.anchor and block.profile:
            found.anchor(line, block.profile)
        else:
            found.line(line)
    if (name := found.texts.get("name", "")) and words.is_an_odd_name(name) and block.profile:
        reading.doubt(place, f"Check the name {excerpt(name)}, which does not look like one.")
    bare = "age" not in found.texts and not any(map(found.lists.get, words.LISTS))
    if bare and block.profile and may_be_nobody(block.anchor.text, block.profile):
        found.doubts.setdefault(block.anchor.number, _taken(block.anchor))
    for number, doubt in sorted((found.doubts | dict(block.doubts)).items()):
        reading.doubt(numbered(where, "line", number), doubt)
    for kind, owned in found.owned.items():
        labelled = key(" ".join(found.lists[kind]))
        found.lists[kind] += [each for each in owned if key(each) not in labelled]
    listed = {name: "\n".join(texts) for name, texts in found.lists.items()}
    return Cells(place, found.texts | listed, reading, titles=block.titles)


def _rejoined(block: Block) -> list[Line]:
    """Its lines, with any skill that was cut in two made whole."""
    lines = block.lines[:1]
    for line in block.lines[1:]:
        above = lines[-1]
        apart = line.spaced or line.tabular or {above, line} & {block.anchor, block.named}
        if not apart and len(above.text) < LONGEST_LINE and _cuts_a_skill(above.text, line.text):
            lines[-1] = replace(above, text=f"{above.text} {line.text}")
        else:
            lines.append(line)
    return lines


def _cuts_a_skill(text: str, below: str) -> bool:
    return skills.runs_on(text, below) and (words.field(text) == "skills" or words.has_skills(text))


def _taken(line: Line) -> str:
    return f"{excerpt(line.text)} is taken as a character."


def leave_out(block: Block, where: str, reading: Reading) -> None:
    first, last = block.lines[0], block.lines[-1]
    place = numbered(where, "line", first.number, last.number)
    below = " and what follows" if last is not first else ""
    reading.note(place, f"Left out {excerpt(first.text)}{below}, which has no UPP.")
    doubts, opening = dict(block.doubts), first
    for line in block.lines:
        text = line.text
        if line.spaced and not words.label(text)[0] and line.level >= bool(opening.level):
            opening = line
        if odd := profiles.lookalike(text):
            doubts.setdefault(
                line.number, f"{excerpt(text)} is left out, though {odd} may be a UPP."
            )
        elif words.field(text) in ("name", "skills") or words.has_skills(text):
            somebody = f"{excerpt(opening.text)} may be a character, but no UPP was found."
            doubts.setdefault(opening.number, somebody)
    for number, doubt in sorted(doubts.items()):
        reading.doubt(numbered(where, "line", number), doubt)


@dataclass
class _Found:
    """`open_list` is carried on by a label with nothing after it, or by a last comma.

    `owned` is the gear that was picked out of a list of all sorts of things.
    """

    texts: dict[str, str]
    lists: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    owned: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    doubts: dict[int, str] = field(default_factory=dict)
    open_list: str = ""
    awaits_items: bool = False
    line_number: int = 0
    skills_line: int = 0
    age_as_written: str = ""

    def name(self, text: str) -> None:
        """`Pilot: Ila Ven | Medical-2` names only Ila Ven."""
        self._age_and_tags(text)
        self._note_asides(text)
        if kind := re.match(r"[\W\d]*(N?PC)\b", text):
            self._standing(kind[1])
        name, *details = words.cut_at_details(text)
        if (role := re.fullmatch(r"([^:|]{1,30}): (.+)", name)) and role[2][0].isalpha():
            if key(role[1]) in standing.IS_NPC.keys() | standing.HIDDEN:
                self.texts.setdefault("kind", role[1])
            self._remark(role[1])
            name = role[2]
        name, *others = re.split(r" ?[|;:] ?|(?<=\"),(?=\")", name)
        pieces = name.split(",")
        others += [piece for piece in pieces[1:] if words.has_skills(piece) or key(piece).isdigit()]
        self.texts["name"] = words.name_in(",".join(p for p in pieces if p not in others))
        for other in filter(key, (*others, *details)):
            self._part(other.strip())

    def anchor(self, line: Line, profile: Profile) -> None:
        self.line_number, self.open_list = line.number, ""
        self.texts |= profile.cells
        before, after = line.text[: profile.start], line.text[profile.end :]
        name_before, name_after = name_beside(line.text, profile)
        if name_before or name_after:
            self.name(before if name_before else name_after)
        if not name_before and words.ASIDE.search(before):
            self._part(before)
        # Among other lines, `Nest egg: 125575` or `Stamina 12/20` may be only a remark.
        could_be = profile.shape is Shape.HITS or (":" in before and not profile.unmistakable)
        if could_be and name_before and not line.spaced:
            self._doubt(_taken(line))
        self._parts(after.replace(name_after, "", 1).lstrip(' ,;:|)]*-."'))

    def line(self, line: Line) -> None:
        self.line_number = line.number
        if line.tabular:
            self.skills_line = 0
        if line.level or (line.spaced and not self.awaits_items):
            self.open_list = ""
        if line.level and not words.field(line.text):
            self._remark(line.text)
            if (part := words.field(words.subject(line.text))) in words.LISTS:
                self.open_list, self.awaits_items = part, True
        elif not self._upp_again(line.text):
            self._parts(line.text)

    def _upp_again(self, text: str) -> bool:
        """The UPP in its other form, which must then agree."""
        profile = profiles.first(text)
        if not profile or profile.shape not in (Shape.NAMED, Shape.DIGITS):
            return False
        if words.name_in(text[: profile.start]) or profile.cells.keys() & self.texts.keys():
            return False
        self.texts |= profile.cells
        self._parts(text[profile.end :].lstrip(" ,;|)"))
        return True

    def _parts(self, text: str) -> None:
        for part in filter(key, _NEXT_LABEL.split(text)):
            self._part(part.strip())

    def _part(self, text: str) -> None:
        label, rest = words.label(text)
        name = words.FIELDS.get(label, "")
        self._age_and_tags(text)
        if name in words.LISTS:
            if name == "skills":
                self._check_skills_are_together()
            self.awaits_items = not rest
            self._list(name, rest)
            self.open_list = name if not rest or rest.endswith(",") else ""
        elif name in ("current", "hidden", "visible") and rest:
            self.texts[name] = f"{self.texts.get(name, '')} {rest}".strip(" ,;|.")
            self.open_list = ""
        elif name and not rest:
            self.open_list = ""
        elif words.titles_a_part(text):
            self.open_list = ""
            self._remark(text)
        elif self.open_list and self._belongs(label, text):
            self._list(self.open_list, text)
            self.awaits_items = False
        else:
            # A skill with no level, or one that titles its specialities, does not end their list.
            if self.open_list != "skills" or label or len(text.split()) > 3:
                self.open_list = ""
            self._unlabelled(text, label, rest)

    def _check_skills_are_together(self) -> None:
        if self.skills_line and self.line_number - self.skills_line not in (0, 1):
            self._doubt("Skills are listed again here, and are given to the same character.")
        self.skills_line = self.line_number

    def _belongs(self, label: str, text: str) -> bool:
        """Under a list's title, `Pilot: 2` and `Rifle: 3D` are items, and not labels."""
        if words.ASIDE.match(text):
            return False
        if self.open_list == "skills":
            return bool(skills.leading(next(iter(lists.split(text)), ""), labelled=True)[0])
        item = words.is_a_name(text.partition(",")[0].partition("(")[0].rstrip("."))
        return item and (not label or bool(re.search(r": [0-9]+[dD]", text)))

    def _list(self, name: str, text: str) -> None:
        text = lists.unwrapped(text)
        if (profile := profiles.first(text)) and profile.shape is Shape.DIGITS:
            self._doubt(f"{excerpt(text)} is read as {name}, though {profile.text} may be a UPP.")
        if name == "equipment" and text:
            self._remark(f"Equipment: {text}")
            self._sort_out(text)
        elif name != "equipment":
            if name == "skills":
                self._note_asides(text)
                text = words.ASIDE.sub(",", text)
            self.lists[name].append(text)

    def _unlabelled(self, text: str, label: str, said: str) -> None:
        """A remark, which may have a `label` that names no field and what is `said` after it."""
        if not label and _LEVEL_OR_STANDING.search(text):
            text = self._without_skills(text)
        elif label in _ABOUT_STANDING and key(said) in _STANDING:
            self._standing(said)
        elif label in _YES_OR_NO and key(said) in values.YES_OR_NO.keys() - {""}:
            self.texts[_YES_OR_NO[label]] = said
        if skill := _LIKE_A_SKILL.search(text):
            self._doubt(f"{skill[0]} is kept in the notes, and is not taken as a skill.")
        if carried := _CARRIED.search(text):
            self._sort_out(carried[1])
        if label in ("", "traits") and ("hits" in self.texts or _NATURAL_WEAPON.match(text)):
            for kind, piece in animals.natural_gear(said):
                self.lists[kind].append(piece)
        self._remark(text)

    def _without_skills(self, text: str) -> str:
        for piece in lists.flattened(words.ASIDE.sub(",", text)):
            some, rest = skills.leading(piece, labelled=False)
            self.lists["skills"] += [skills.written(*skill) for skill in some]
            if some:
                text = text.replace(piece, rest, 1)
            elif key(piece) in _STANDING:
                self._standing(piece)
        return text

    def _sort_out(self, equipment: str) -> None:
        for kind, piece in kit.sort_out(equipment):
            self.owned[kind].append(piece)

    def _age_and_tags(self, text: str) -> None:
        # The age in `Her son is 12 years old` is somebody else's.
        if (age := words.AGE.search(text)) and not words.is_a_sentence(text[: age.start()]):
            if self.texts.setdefault("age", age[1] or age[2]) == (age[1] or age[2]):
                self.age_as_written = age[0]
            elif age[0] == text:
                self._doubt(f"{excerpt(text)} is kept as a note, since an age is given above.")
        for tag in standing.TAG.findall(text):
            for word in tag.split(","):
                self._standing(word)

    def _note_asides(self, text: str) -> None:
        asides = (aside[0] for aside in words.ASIDE.finditer(text))
        self.lists["notes"] += [each for each in asides if each != self.age_as_written]

    def _standing(self, word: str) -> None:
        self.texts[_STANDING.get(key(word), "hidden")] = word.strip("()[] ")

    def _remark(self, text: str) -> None:
        if self.age_as_written:  # which would go out of date in the notes
            text = re.sub(rf"{re.escape(self.age_as_written)}\b ?", "", text, count=1)
        if key(text):
            tidy = (
                re.sub(r"(?:, ?){2,}", ", ", text)
                .lstrip(" ,;:|)]*")
                .removeprefix(". ")
                .rstrip(" ,;|")
            )
            self.lists["notes"].append(tidy)
        if odd := profiles.lookalike(text):
            self._doubt(f"{excerpt(text)} is kept as a note, though {odd} may be a UPP.")

    def _doubt(self, message: str) -> None:
        self.doubts.setdefault(self.line_number, message)

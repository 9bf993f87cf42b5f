"""Skills and their levels, in a list or among other words."""

import re
from collections.abc import Iterable

from campaign.models.characters import HIGHEST_SKILL
from campaign.transfer.reading import lists, values
from campaign.transfer.reading.text import excerpt, key, keys
from campaign.transfer.rows import Reading, Skill
from rules.errors import whole
from rules.skills import known, same
from rules.skills.table import MEDICAL

# These take the spelling that the starter gear and the pages use. Any other is kept as typed.
_RESPELT = (MEDICAL, "Gun Combat", "Blade Combat")
_NOT_SKILLS = keys("tl, tech level, jump, maneuver, manoeuvre, model, type, dm, psi, deck, rank")
# What a line may say of someone just before their first skill: a sex, an age or a career.
_LEAD_IN = re.compile(
    r"(?i)(?:(?:(?:fe)?male|[1-9][0-9]|merchant|navy|army|marines?|scouts?|rogue|noble|drifter) )+"
)
_JOINERS = ("of", "all", "the", "o'")
_REST_OF_ONE = re.compile(r"([^\d(,;:]{0,30}?)[- ]?(?:\([^()]{1,40}\)[- ]?)?[0-9](?:[,;]|$)")
_QUOTED = re.compile(rf"({lists.QUOTED.pattern})-([0-9]{{1,2}})")
_SKILL = re.compile(
    r"(?:[-/&+.*] ?|and |(?i:skills?):? )?"
    r"(?P<name>(?:0-?G )?[^\W\d_](?:[^\d()\[\]:]|: (?=[^\W\d])|\([^\d()]{1,40}\)){0,99}?)"
    r"(?:(?P<dash> ?[-‐-―−] ?)| ?[:=+/] ?| ?(?P<open>[(\[])\+?| ?)(?P<level>[0-9]{1,2})"
    r"(?(open)[)\]])(?!\w|[-.][0-9]|-[^\W\d]{1,2}\b)"
    r"(?: ?\((?P<aside>[^()]{1,200})\))? ?"
)


def read(text: str, where: str, reading: Reading) -> tuple[Skill, ...]:
    """A list that is known to be of skills."""
    found = []
    for piece in lists.pieces(text):
        some, rest = leading(piece, labelled=True)
        found += some
        if key(rest):
            reading.note(where, f"Left out {excerpt(rest)}: a skill has a level, as in Medical-1.")
    return tidied(found, where, reading)


def leading(piece: str, *, labelled: bool) -> tuple[list[Skill], str]:
    """The skills that the text begins with, and whatever else it says."""
    if exact := _QUOTED.fullmatch(piece):
        return [(lists.unquoted(exact[1]), int(exact[2]))], ""
    lead_in = None if labelled else _LEAD_IN.match(piece)
    position = lead_in.end() if lead_in else 0
    found, rest = [], [piece[:position].strip()]
    while (match := _SKILL.match(piece, position)) and (labelled or _is_plainly_one(match)):
        found.append((match["name"].strip(" -"), int(match["level"])))
        rest += [f"({match['aside']})"] if match["aside"] else []
        position = match.end()
    return found, " ".join([*rest, piece[position:]]).strip()


def runs_on(line: str, below: str) -> bool:
    """Whether a page's edge cut a skill in two, as in `Admin 1, Vacc` above `Suit 2`."""
    last = re.split("[,;:]", line)[-1]
    rest = _REST_OF_ONE.match(below)
    cut = last.count("(") > last.count(")") or (
        rest and (not rest[1] or known(f"{last} {rest[1]}"))
    )
    return bool(cut and key(last)) and not re.search("[0-9]", last)


def _is_plainly_one(match: re.Match[str]) -> bool:
    words = match["name"].partition("(")[0].split()
    if len(match["level"]) > 1 or ":" in match["name"] or key(match["name"]) in _NOT_SKILLS:
        return False
    if len([word for word in words if word.lower() not in _JOINERS]) > 3:
        return False
    sentence = len(words) > 2 and words[1].islower() and words[1] not in _JOINERS
    # With no hyphen, only a skill that the rules know is told from `Deck 4`.
    return not sentence and (bool(match["dash"]) or known(match["name"]) or known(words[0]))


def tidied(found: Iterable[Skill], where: str, reading: Reading) -> tuple[Skill, ...]:
    """Each skill once, at its highest level, under the name that the rules know."""
    best: dict[str, Skill] = {}
    for written, level in found:
        name = values.name(next((each for each in _RESPELT if same(each, written)), written))
        whole("skills", level, 0, HIGHEST_SKILL, f"The level of {name}")
        if key(name) != key(written):
            reading.note(where, f"{written} is taken as {name}.")
        elif re.search(r"(?i). medic(?:al)?$", name):
            reading.doubt(where, f"{name} is taken as one skill, so it does not count as Medical.")
        if key(name) in best:
            reading.note(where, f"{name} is listed twice, so the higher level is kept.")
        best[key(name)] = name, max(level, best.get(key(name), (name, 0))[1])
    lists.check_count(len(best))
    return tuple(sorted(best.values()))


def written(name: str, level: int) -> str:
    """As `read` gives it back."""
    text = f"{name}-{level}"
    plain = lists.split(text) == [text] and leading(text, labelled=True) == ([(name, level)], "")
    return text if plain and '"' not in name else f"{lists.in_quotes(name)}-{level}"

"""Telling a name from a label, a title or a sentence."""

import re

from campaign.models.names import one_line
from campaign.transfer.reading import lists, skills, titles
from campaign.transfer.reading.standing import TAG
from campaign.transfer.reading.text import key, keys

_MONEY = (
    r"\b(?:[KM]?Cr|Credits?|Cash|Pension)\b[.: ]{0,3}[0-9][0-9,.]{0,15}"
    r"|(?:\b[KM]?Cr|[$£€])[0-9][0-9,.]{0,15}"
    r"|\b[0-9][0-9,.]{0,15} ?(?:Cr|Credits)\b(?![.: ]{0,3}[0-9])"
)
AGE = re.compile(
    r"\bAged?[:=]? ?(?:\| )?([0-9]{1,3})\b(?!-[0-9]{2}\b)|\b([0-9]{1,3}) (?:years|yrs\.?) old\b",
    re.IGNORECASE,
)
# Figures and marks that are no part of a name, a UPP or a skill.
ASIDE = re.compile(
    r"(?=[0-9$£€(\[ACKMP])"  # how any begins, which spares trying each in turn
    rf"(?:{_MONEY}|{AGE.pattern}|\b[0-9]{{1,2}} terms?\b|[(\[][MFX][)\]]|{TAG.pattern})",
    re.IGNORECASE,
)
# The field that each label fills.
FIELDS = {
    word: field
    for field, labels in {
        "name": "name, character, character name, full name, npc name",
        "upp": "upp, stats, characteristics, attributes, profile, universal personality profile",
        "hits": "hits",
        "current": "current, current upp, now, currently",
        "skills": "skills, skill, key skills, skills and abilities, skill list, skills gained, "
        "skill set, talents, expertise",
        "weapons": "weapons, weapon, arms, attack, attacks, armed with",
        "armour": "armour, armour worn, wearing, wears",
        "equipment": "equipment, gear, possessions, inventory, kit, carries, weapons and armour, "
        "weapons armour, weapons equipment, weapons and equipment, arms and armour",
        "hidden": "hidden",
        "visible": "visible",
    }.items()
    for word in keys(labels)
}
LISTS = ("skills", "weapons", "armour", "equipment")
_PARTS_OF_A_SHEET = keys(
    "notes, background, history, career, careers, career history, service history, description, "
    "appearance, personality, biography, bio, backstory, details, basics, personal data, "
    "finances, contacts, benefits, traits, summary, overview, combat, secrets, character sheet, "
    "term"
)
_GROUPS = keys(
    "crew, npcs, pcs, party, patrons, passengers, characters, cast, roster, foes, enemies, "
    "pregens, animals, creatures, encounters"
)
# What has a number that could pass for a UPP.
_NUMBERED_THINGS = keys(
    "savings, debt, debts, share, shares, cost, costs, price, value, reward, bounty, fee, pay, "
    "salary, balance, funds, mortgage, total, number, no, serial, registry, registration, code, "
    "passcode, password, id, phone, frequency, account, hull, population, pop, hex, uwp, world, "
    "homeworld, date, born, year, day, page, room, cabin, deck, berth, dock, bay, session, ammo, "
    "cargo, fuel, tons, seed, version, range, dm, dms, xp, chapter, licence, license, transponder, "
    "roll, rolls, rolled, dice, throws, result, results, invoice, order, ticket, lot, ref, "
    "reference, pin, call, dial, flight, stardate, distance, altitude, mass, weight, coordinates"
)
_SURNAMES = keys("bay, day, fee, hull, no, page, price")
_ALSO_IN_NAMES = keys("arms, combat, kit, profile")
_VERBS = keys("is, are, was, were, has, have, had, carries, owes, wants, will, can, says, reads")
_LINKS = keys("a, an, the, at, by, for, from, in, into, of, on, to, with, and, or, about, as, over")
_PRONOUNS = keys("i, he, she, it, they, we, you")
_OPENERS = _PRONOUNS | keys("a, an, the, his, her, its, their, this, that, there")
_LABEL = re.compile(r"([^\W\d][\w'&/ ]{0,29}?)(?:\(s\)| ?\([^()]{1,20}\))? ?(?::|=| \|) ?(.*)")
_BARE_LABEL = re.compile(
    r"(?i)(skill ?(?:set|list)|skills?|talents|expertise|weapons?|armou?r|equipment|name"
    r"|(?-i:ATTACKS|TRAITS))(?:\.| ?-+| includes?| are)? "
    r"(?!officer|master|specialist|tech|dealer)(.+)"
)
_EDGES = " ,;:|=-([{*/·•>→…"
_CLUTTER = re.compile(
    r"^(?:(?:#?[0-9]{1,4}[.):]|#[0-9]{1,4}|\(?\w{1,2}\))(?: |$)|[0-9]{1,4}[,;|] ?"
    r"|(?-i:NAME|N?PC) (?=[^\W\d]{2})"
    r"|(?:name|character(?: sheet)?|profile|n?pc) ?(?:[:=|]| -) ?)+"
    r"|(?:^name|\b(?:upp|stats|characteristics|attributes|hits)|[-(] ?character sheet\)?|\.{2,})$",
    re.IGNORECASE,
)
_DETAILS = "species|race|gender|sex|career|homeworld|occupation|rank|title|player|traits|role|born"
_NEXT_DETAIL = re.compile(rf" (?=(?i:{_DETAILS}) ?[:=]|(?:{_DETAILS.upper()}) )")
# A number may count copies or ranks, as in `Thug 2` and `2nd Officer`.
_NOT_IN_A_NAME = re.compile(
    r"[,:;=|~\[\]{}<>*_/\\!?@]|\b(?![0-9]{1,3}(?:$|st |nd |rd |th ))[0-9]|^[\W\d]*$"
    rf"|(?i:^(?:his|her|their|its|term)\b|\b(?:{_DETAILS}|name|age|upp|skills)\b)"
)


def label(line: str) -> tuple[str, str]:
    """`Skills: Pilot-1` has the label `skills`, and so have `Skills Pilot-1` and `Skills`."""
    if key(line[:40]) in FIELDS and key(line) != "hidden" and len(line) < 40:
        return key(line), ""
    if (
        not ASIDE.match(line)
        and (match := _LABEL.fullmatch(line))
        and (key(match[1]) in FIELDS or not _BARE_LABEL.match(line))
    ):
        return key(match[1]), match[2]
    # `Weapon Engineering-1` is a skill.
    if (match := _BARE_LABEL.fullmatch(line)) and (
        FIELDS.get(key(match[1])) == "skills" or not skills.leading(line, labelled=False)[0]
    ):
        return key(match[1]), match[2]
    return "", line


def field(line: str) -> str:
    return FIELDS.get(label(line)[0], "")


def without_asides(text: str) -> str:
    """With each blanked out by tildes, so that the rest stays where it was."""
    return ASIDE.sub(lambda aside: "~" * len(aside[0]), text)


def has_skills(line: str) -> bool:
    first = next(filter(key, lists.split(ASIDE.sub(",", line))), "")
    return bool(skills.leading(first, labelled=False)[0])


def titles_a_part(line: str) -> bool:
    """Of one character's sheet."""
    return key(line) in _PARTS_OF_A_SHEET or key(line) in FIELDS


def subject(heading: str) -> str:
    """What part of a sheet a heading is over: `Skills`, for `Final Skills` or `Skills & Lore`."""
    if titles_a_part(heading):
        return heading
    # The word that counts ends a phrase, so a Weapons Officer is somebody.
    ends = re.findall(r"(\w+)(?= ?(?:$|[:&(/,0-9]| and ))", heading[:40].partition(":")[0])
    parts = (word for word in ends if titles_a_part(word) and FIELDS.get(key(word)) != "name")
    return next((word for word in parts if key(word) not in _ALSO_IN_NAMES), "")


def titles_a_group(line: str) -> bool:
    return titles.is_plain(line) or any(key(word) in _GROUPS for word in line.split()[-1:])


def name_in(text: str) -> str:
    """Without the numbers, labels and punctuation around it."""
    name = one_line(re.sub(r"\( ?\)", "", ASIDE.sub("", text))).lstrip("*| ,;·•)]")
    name = _CLUTTER.sub("", re.sub(r'(?<=[,;| ])"$', "", name).rstrip(_EDGES)).rstrip(_EDGES)
    return name[1:-1] if re.fullmatch(r'"[^"]+"', name) else name


def cut_at_details(text: str) -> list[str]:
    """A name, and what follows it on a form's line, as in `NAME Holt SPECIES Human`."""
    age = AGE.search(text)
    cut = age.start() if age and name_in(text[: age.start()]) else len(text)
    return [*_NEXT_DETAIL.split(name_in(text[:cut])), name_in(text[cut:])]


def heads_a_beast(header: list[str]) -> bool:
    return list(map(key, header[1:])) == ["hits", "speed"]


def is_a_detail(word: str) -> bool:
    return key(word) in (*_DETAILS.split("|"), "age")


def is_an_odd_name(name: str) -> bool:
    """Whether it holds figures, labels or punctuation, as when the line was cut wrongly."""
    cut = name.count("(") != name.count(")")
    return cut or name.islower() or bool(_NOT_IN_A_NAME.search(name))


def is_a_sentence(text: str) -> bool:
    return any(word in _VERBS or word in ("her", "his") for word in text.lower().split())


def goes_on(text: str) -> bool:
    """Whether it is the rest of a sentence."""
    word = re.match(r" ([a-z]+)[ .]", text)
    return word is not None and (word[1] in _LINKS | _VERBS or text.endswith("."))


def is_a_name(name: str, after: str = "") -> bool:
    """Whether these words name somebody, when a number and then `after` follow them."""
    words = name.partition("(")[0].split() or name.split()
    small = [key(word) for word in words if word.islower()]
    if not words or len(small) > 5 or len(words) > 16 or _VERBS.intersection(small):
        return False
    last, first = key(words[-1]), key(words[0])
    if last in _NUMBERED_THINGS and (small or len(words) == 1 or last not in _SURNAMES):
        return False
    if last in _LINKS and (words[-1].islower() or (len(words) == 1 and after.endswith("."))):
        return False
    if goes_on(after) or (first in _PRONOUNS and words[1:2] and words[1].islower()):
        return False
    ends_a_sentence = re.search(r"[a-z][.!?]$|^[.!?]$", after or name)
    return not (small and ends_a_sentence and (first in _OPENERS or len(small) > 1 or not after))

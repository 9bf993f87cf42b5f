"""Making, editing, copying and deleting characters."""

import re
from collections.abc import Mapping
from itertools import islice, product
from string import ascii_uppercase
from typing import Any

from campaign.models import ATTACKS, Campaign, Character, Entry, Fight, Kind, Skill
from campaign.models.characters import CACHE_FIELDS
from campaign.models.limits import LONGEST_NAME, MOST_COPIES
from campaign.models.names import folded
from campaign.services import campaigns, equipment
from campaign.services.ledger import belongs, check, next_number, record, writing, writing_to
from rules.ageing import check_birth
from rules.characteristics import Target
from rules.errors import BadInput, whole
from rules.recovery import by_hand
from rules.recovery.events import Created

EDITABLE = [f.name for f in Character._meta.fields if f.editable and not f.primary_key]


def create(
    campaign: Campaign,
    name: str,
    upp: Target,
    *,
    skills: Mapping[str, int] | None = None,
    **fields: Any,
) -> Character:
    """`fields` are those of `Character`."""
    character = Character(campaign=campaign, name=name, **fields)
    with writing(campaign):
        save(character, upp)
        set_skills(character, skills or {})
    return character


def save(character: Character, upp: Target | None = None, cause: Entry | None = None) -> None:
    """Store a new character, or an old one's editable fields. `cause` made them change gear."""
    with writing(character.campaign) as campaign:
        _check(character)
        new = character.pk is None
        if new and not upp:
            raise BadInput("upp", "A new character needs a UPP, or a creature's hits.")
        equipment.settle_layer(character)
        if not new:
            equipment.note_change(character, cause)
        _settle_birth(character)
        # Health is the history's to write, so a copy that is out of date cannot put it back.
        character.save(update_fields=None if new else [*EDITABLE, "ages_after"])
        character.refresh_from_db(fields=CACHE_FIELDS)
        if character.player:
            campaigns.admit(campaign, character.player)
        if new and upp:
            record(character, Kind.CREATED, Created(by_hand.full_values(upp)))
        elif upp and upp != character.health.whole:
            change_upp(character, upp)
        carry_what_is_used(character)


def edit(
    character: Character, upp: Target | None = None, cause: Entry | None = None, **fields: Any
) -> None:
    with writing_to(character):
        carry_what_is_used(character)
        for field, value in fields.items():
            setattr(character, field, value)
        save(character, upp, cause)


def unhide(fight: Fight, only: Character | None = None) -> list[Character]:
    """Let the players know of those who are hidden in a fight."""
    with writing(fight.campaign) as campaign:
        hidden = campaign.characters.filter(combats__fight=fight, hidden=True)
        shown = [each for each in hidden if only in (None, each)]
        for each in shown:
            edit(each, hidden=False)
        return shown


def carry_what_is_used(character: Character) -> None:
    if character.weapon:
        character.carried_weapons.add(character.weapon)
    character.carried_armour.add(*character.worn)


def must_carry(character: Character, chosen: Mapping[str, Any]) -> None:
    """A player chooses among what is carried. Only the referee hands out anything new."""
    for field, slot in equipment.SLOTS.items():
        if (item := chosen.get(field)) and item not in getattr(character, slot.carried).all():
            raise BadInput(field, f"{character} does not carry that. Ask the referee for it.")


def set_skills(character: Character, skills: Mapping[str, int]) -> None:
    rows = [Skill(character=character, name=name, level=level) for name, level in skills.items()]
    named = set()
    for row in rows:
        check(row, "name", "level")
        if folded(row.name) in named:
            raise BadInput("skills", f"{row.name} is in the list twice.")
        named.add(folded(row.name))
    with writing(character.campaign):
        character.skills.all().delete()
        Skill.objects.bulk_create(rows)


def change_upp(character: Character, upp: Target, reason: str = "", shared: bool = False) -> Entry:
    with writing_to(character):
        event = by_hand.change(character.health, upp)
        if not event.by:
            raise BadInput("upp", f"The UPP is already {upp}.")
        return record(character, Kind.CHANGED, event, note=reason, shared=shared)


def copy(template: Character, count: int, name: str = "", **fields: Any) -> list[Character]:
    """Numbered NPCs with the template's full values, skills and gear, and no wounds."""
    with writing_to(template) as campaign:
        same = ("hidden", "revealed", "rule_set", *equipment.SLOTS, "private_notes")
        copies = numbered(
            campaign,
            name or template.name,
            count,
            template.health.unrisen.whole,
            skills={skill.name: skill.level for skill in template.skills.all()},
            **{field: getattr(template, field) for field in same} | fields,
        )
        for each in copies:
            each.carried_weapons.add(*template.carried_weapons.all())
            each.carried_armour.add(*template.carried_armour.all())
        return copies


def numbered(
    campaign: Campaign, name: str, count: int, upp: Target, **fields: Any
) -> list[Character]:
    """Thug 1, Thug 2 and so on, carrying on from any that are still in play."""
    whole("count", count, 1, MOST_COPIES, "The number of copies")
    stem = re.sub(r" [0-9]+$", "", name)[: LONGEST_NAME - 10]
    with writing(campaign):
        names = _free_names(campaign, stem, count, bool(fields.get("hidden")))
        return [create(campaign, each, upp, npc=True, **fields) for each in names]


def _free_names(campaign: Campaign, stem: str, count: int, hidden: bool) -> list[str]:
    """A gap in the numbers would give away a hidden NPC, so any who would skip get letters."""
    peers = dict(campaign.characters.filter(archived=False).values_list("name", "hidden"))
    pattern = re.compile(re.escape(stem) + r" ([0-9]{1,6})")
    matches = (pattern.fullmatch(name) for name, unseen in peers.items() if hidden or not unseen)
    last = max((int(match[1]) for match in matches if match), default=0)
    names = [f"{stem} {last + n}" for n in range(1, count + 1)]
    if peers.keys().isdisjoint(names):
        return names
    letters = ("".join(each) for n in range(1, 5) for each in product(ascii_uppercase, repeat=n))
    lettered = (f"{stem} {each}" for each in letters)
    return list(islice((name for name in lettered if name not in peers), count))


def has_a_past(character: Character) -> bool:
    wounds = character.entries.filter(kind__in=[*ATTACKS, Kind.HARM, Kind.EFFECT])
    return wounds.exists() or character.deeds.exclude(character=character).exists()


def delete(character: Character) -> None:
    with writing_to(character):
        if has_a_past(character):
            raise BadInput(
                "character", f"{character} is in the wound history, so can only be archived."
            )
        for group in character.prepared_copies.all():
            group.outlive_template()
        character.entries.all().delete()
        character.delete()
        # Their entries' numbers may be given out again, and belong to the night under way.
        following = next_number(character.campaign)
        character.campaign.nights.filter(start__gt=following).update(start=following)


def _settle_birth(character: Character) -> None:
    """Only birthdays that the clock crosses after an age is given call for ageing throws."""
    campaign, stored = character.campaign, Character.objects.filter(pk=character.pk)
    was, character.ages_after = stored.values_list("born", "ages_after").first() or (None, 0)
    if character.born is not None and character.born != was:
        check_birth(character.born, campaign.clock)
        moves = campaign.entries.filter(kind=Kind.CLOCK).values_list("number", flat=True)
        character.ages_after = moves.first() or 0


def _check(character: Character) -> None:
    gear = {field: getattr(character, field) for field in (*equipment.SLOTS, "rule_set")}
    belongs(character.campaign, **gear)
    check(character, "name")
    if character.player and (character.npc or character.hidden):
        field = "hidden" if character.hidden else "npc"
        raise BadInput(field, "A character with a player is no NPC, and cannot be hidden.")
    if character.hidden and not character.npc:
        raise BadInput("hidden", "Only an NPC can be hidden.")

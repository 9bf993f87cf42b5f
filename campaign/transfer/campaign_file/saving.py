"""Writing the file, a record at a time, so that years of history need little memory."""

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import IO, Any, TypeVar

import msgspec
from django.db.models import F

from campaign.models import Campaign, Character, Encounter, Entry, Fight, Foes, RuleSet
from campaign.models.proposals import Answer
from campaign.models.replay import health_of
from campaign.transfer.campaign_file import records
from campaign.transfer.campaign_file.records import Record

Kept = TypeVar("Kept", bound=Record)
Ids = Mapping[int | None, int]
BATCH = 500


def save(campaign: Campaign, file: IO[bytes]) -> None:
    """The caller holds the lock."""
    file.writelines(text.encode() for text in _text(campaign))


def _text(campaign: Campaign) -> Iterator[str]:
    checksum = sha256()

    def line(record: Record) -> str:
        data = msgspec.to_builtins(record)
        checksum.update(records.canonical(data))
        return json.dumps(data)  # in ASCII, which survives any editor or terminal

    yield f'{{"format": "{records.FORMAT}", "version": {records.VERSION},\n'
    yield f'"campaign": {line(_campaign(campaign))},\n'
    for section, kept in _sections(campaign).items():
        yield f'"{section}": ['
        for position, record in enumerate(kept):
            yield f"{',' if position else ''}\n  {line(record)}"
        yield "\n],\n"
    yield f'"sha256": "{checksum.hexdigest()}"}}\n'


def _sections(campaign: Campaign) -> dict[str, Iterable[Record]]:
    characters = campaign.characters.order_by("pk")
    characters = characters.select_related("player", "rule_set", "weapon", "armour", "layer")
    characters = characters.prefetch_related("skills", "carried_weapons", "carried_armour")
    ids: Ids = {pk: id for id, pk in enumerate(characters.values_list("pk", flat=True), 1)}
    fights = campaign.fights.order_by("number").prefetch_related("combatants")
    entries = campaign.entries.order_by("number").select_related("wound")
    entries = entries.annotate(
        fight_number=F("fight__number"), cause_number=F("cause__number"), arm=F("weapon__name")
    )
    return {
        "rule_sets": map(_rule_set, campaign.rule_sets.order_by("pk").prefetch_related("bands")),
        "weapons": (_record(records.Weapon, each) for each in campaign.weapons.order_by("pk")),
        "armour": (_record(records.Armour, each) for each in campaign.armour.order_by("pk")),
        "effects": (_record(records.Effect, each) for each in campaign.effects.order_by("pk")),
        "characters": (_character(each, ids) for each in characters.iterator(BATCH)),
        "fights": (_fight(each, ids) for each in fights.iterator(BATCH)),
        "history": (_entry(each, ids) for each in entries.iterator(BATCH)),
        "encounters": (_encounter(each, ids) for each in campaign.encounters.order_by("pk")),
    }


def _record(kind: type[Kept], row: object, /, **given: Any) -> Kept:
    own = {field: getattr(row, field) for field in kind.__struct_fields__ if field not in given}
    return kind(**own, **given)


def _name(row: Any) -> str | None:
    return row.name if row else None


def _campaign(campaign: Campaign) -> records.Campaign:
    members = campaign.members.values_list("user__username", "role")
    return _record(
        records.Campaign,
        campaign,
        rule_set=_name(campaign.rule_set),
        members=[records.Member(*member) for member in members],
        nights=[_record(records.Night, night) for night in campaign.nights.all()],
    )


def _rule_set(row: RuleSet) -> records.RuleSet:
    bands = [_record(records.Band, band, multiple=float(band.multiple)) for band in row.bands.all()]
    return _record(records.RuleSet, row, bands=bands)


def _character(character: Character, ids: Ids) -> records.Character:
    # From the history, since a cache gone wrong would make a file that cannot be imported.
    health = health_of(character)
    return _record(
        records.Character,
        character,
        id=ids[character.pk],
        upp=str(health.whole),
        current=str(health.current),
        player=character.player.username if character.player else None,
        rule_set=_name(character.rule_set),
        weapon=_name(character.weapon),
        armour=_name(character.armour),
        layer=_name(character.layer),
        carried_weapons=sorted(each.name for each in character.carried_weapons.all()),
        carried_armour=sorted(each.name for each in character.carried_armour.all()),
        skills=character.levels,
    )


def _fight(fight: Fight, ids: Ids) -> records.Fight:
    sides = [
        _record(records.Combatant, each, character=ids[each.character_id])
        for each in fight.combatants.all()
    ]
    waiting = fight.proposals.filter(answer=Answer.WAITING) if fight.open else []
    names = [each.attacker.name for each in waiting]
    return _record(records.Fight, fight, combatants=sides, waiting=names)


def _encounter(encounter: Encounter, ids: Ids) -> records.Encounter:
    def group(row: Foes) -> records.Foes:
        names = {field: _name(getattr(row, field)) for field in Foes.LINKS}
        return _record(records.Foes, row, **names | {"template": ids.get(row.template_id)})

    return _record(records.Encounter, encounter, foes=[*map(group, encounter.foes.all())])


def _entry(entry: Entry, ids: Ids) -> records.Entry:
    wound, joined = getattr(entry, "wound", None), vars(entry)
    return _record(
        records.Entry,
        entry,
        character=ids.get(entry.character_id),
        actor=ids.get(entry.actor_id),
        fight=joined["fight_number"],
        cause=joined["cause_number"],
        weapon=joined["arm"],
        wound=wound and _record(records.Wound, wound),
    )

"""A fight from start to end. Its attacks are in `attacks`."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from campaign.models import Answer, Campaign, Character, Combatant, Entry, Fight, Kind, Side
from campaign.models.facts import RoundFacts
from campaign.models.fighters import InFight, in_fight
from campaign.models.hidden_fights import hidden_fight, is_hidden_fight
from campaign.services.care import courses
from campaign.services.ledger import append, belongs, check, writing
from rules.errors import BadInput, one_of
from rules.notation import counted
from rules.recovery.status import status
from rules.throws import Morale, Stance


def start(
    campaign: Campaign,
    title: str = "",
    place: str = "",
    combatants: Iterable[Character] | None = None,
    range: str | None = None,
) -> Fight:
    """With no `combatants` given, the party is in it."""
    check(Fight(title=title, place=place), "title", "place")
    with writing(campaign):
        if fight := campaign.open_fight():
            raise BadInput("fight", f"End the open fight first: {fight}.")
        range = campaign.throw.read_optional(range)
        fight = _begin(campaign, title=title, place=place, range=range or "")
        _enlist(fight, campaign.party() if combatants is None else combatants)
        return fight


def _begin(campaign: Campaign, **fields: str) -> Fight:
    number = (campaign.fights.values_list("number", flat=True).first() or 0) + 1
    return campaign.fights.create(number=number, time=campaign.clock, **fields)


def open_or_start(campaign: Campaign, combatants: Iterable[Character] | None = None) -> Fight:
    """A new one is at the range that the campaign's rules open with, as the pages want it."""
    opening = campaign.system.opening_range
    return campaign.open_fight() or start(campaign, combatants=combatants, range=opening)


class Ongoing(NamedTuple):
    """What a hit finds: any open fight, whether players know of it, and if its target has bled."""

    fight: Fight | None = None
    seen: bool = False
    bled: bool = False


def ongoing(target: Character) -> Ongoing:
    """In one query, since it is on every hit's path."""
    hits = target.entries.drew_blood().filter(fight=OuterRef("pk"))
    fights = target.campaign.fights.filter(open=True)
    fight = fights.annotate(unseen=hidden_fight(), bled=Exists(hits)).first()
    return Ongoing(fight, not fight.unseen, fight.bled) if fight else Ongoing()


def for_attack(
    found: Ongoing, attacker: Character | None, target: Character, opening: str | None = None
) -> Fight:
    """The open fight, or a new one, with both in it. Offstage until players see a target.

    `opening` is the range for a new one.
    """
    campaign, fighters = target.campaign, [attacker, target] if attacker else [target]
    if not found.seen:
        hidden = [each for each in fighters if each.hidden]
        fighters = hidden if target.hidden else campaign.party() + fighters
    fight = found.fight or _begin(campaign, range=opening or "")
    _enlist(fight, fighters)
    return fight


def around(character: Character) -> Fight | None:
    """The open fight, unless an entry for this character would tell the players of it."""
    fight = character.campaign.open_fight()
    return fight if fight and (character.hidden or not is_hidden_fight(fight)) else None


def join(
    fight: Fight, characters: Iterable[Character], *, extra: bool = False, side: str | None = None
) -> None:
    """An `extra` is archived when the fight ends. By default, NPCs join the foes."""
    with writing(fight.campaign):
        must_be_open(fight)
        _enlist(
            fight, characters, extra=extra, side=side and one_of("side", side, Side, "The side")
        )


def _enlist(fight: Fight, characters: Iterable[Character], **fields: Any) -> None:
    rows = [Combatant.joining(each, fight=fight, **fields) for each in characters]
    for row in rows:
        belongs(fight.campaign, characters=row.character)
    Combatant.objects.bulk_create(rows, ignore_conflicts=True)


def leave(fight: Fight, character: Character) -> None:
    with writing(fight.campaign):
        must_be_open(fight)
        entries = fight.entries.live()
        if (entries.filter(character=character) | entries.filter(actor=character)).exists():
            raise BadInput("character", f"{character} has taken part, so stays in this fight.")
        _archive_extras(fight, True, character=character)
        fight.combatants.filter(character=character).delete()


def rename(fight: Fight, **names: str) -> None:
    check(Fight(**names), *names)
    with writing(fight.campaign):
        Fight.objects.filter(pk=fight.pk).update(**names)
        fight.refresh_from_db()


def set_range(fight: Fight, range: str | None) -> None:
    """For every attack that names none of its own. With none, an attack needs no throw."""
    with writing(fight.campaign) as campaign:
        must_be_open(fight)
        fight.range = campaign.throw.read_optional(range) or ""
        fight.save(update_fields=["range"])


def set_side(fight: Fight, character: Character, side: str) -> None:
    _change(fight, character, side=one_of("side", side, Side, "The side"))


def set_stance(fight: Fight, character: Character, stance: str | None) -> None:
    """It holds until it is changed."""
    _change(fight, character, stance=one_of("stance", stance, Stance, "A stance") if stance else "")


def mark(fight: Fight, character: Character, acted: bool) -> None:
    """Say whether someone has acted in this round, whatever attacks they have made so far."""
    with writing(fight.campaign):
        must_be_open(fight)
        (fighter,) = in_fight(fight, [character])
        marked = {str(fight.round): {"acted": acted, "after": fighter.last_attack}}
        _change(fight, character, marks=fighter.row.marks | marked)


def _change(fight: Fight, character: Character, **fields: Any) -> None:
    with writing(fight.campaign):
        must_be_open(fight)
        if not fight.combatants.filter(character=character).update(**fields):
            raise BadInput("character", f"{character} is not in this fight.")


def next_round(fight: Fight, roller: Random | None = None) -> Entry:
    """The entry keeps the foes' morale throw, if one is due once the round's effects have acted."""
    with writing(fight.campaign) as campaign:
        must_be_open(fight)
        fight.round += 1
        fight.save(update_fields=["round"])
        _clear_marks(fight)
        begun = append(campaign, Kind.ROUND, f"Round {fight.round} begins.", fight=fight)
        courses.follow(begun)
        if morale := _morale(fight, begun, roller or SystemRandom()):
            begun.facts = RoundFacts(morale=morale)
            begun.save(update_fields=["detail"])
        return begun


def _clear_marks(fight: Fight) -> None:
    """A new round has marks only if it was begun before, and undone."""
    for row in fight.combatants.exclude(marks={}):
        if row.marks.pop(str(fight.round), None):
            row.save(update_fields=["marks"])


def _morale(fight: Fight, begun: Entry, roller: Random) -> Morale | None:
    """A round that was undone and is begun again has the same dice."""
    down = [each.down for each in _foes(fight)]
    if not (morale := Morale.thrown(sum(down), len(down), roller)):
        return None
    undone = fight.entries.filter(kind=Kind.ROUND, summary=begun.summary, detail__has_key="morale")
    dice = undone.values_list("detail__morale__dice", flat=True).first()
    return replace(morale, dice=tuple(dice)) if dice else morale


def _foes(fight: Fight) -> list[InFight]:
    return in_fight(fight, Character.objects.filter(combats__fight=fight, combats__side=Side.FOES))


def flee(fight: Fight) -> list[Character]:
    """The foes who have not fallen become bystanders."""
    with writing(fight.campaign):
        must_be_open(fight)
        if not (fled := [each.character for each in _foes(fight) if not each.fallen]):
            raise BadInput("fight", "No foe is left standing to flee.")
        fight.combatants.filter(character__in=fled).update(side=Side.BYSTANDER)
        return fled


def back_this_round(fight: Fight) -> list[Character]:
    def able(character: Character, round_now: int) -> bool:
        return status(character.health, fight.number, round_now).can_act

    fighters = Character.objects.filter(combats__fight=fight)
    return [
        each for each in fighters if able(each, fight.round) and not able(each, fight.round - 1)
    ]


def end(fight: Fight) -> Entry:
    with writing(fight.campaign) as campaign:
        must_be_open(fight)
        close(fight)
        summary = f"The fight ends after {counted(fight.round, 'round')}."
        return courses.follow(append(campaign, Kind.FIGHT_END, summary, fight=fight))


def close(fight: Fight) -> None:
    Fight.objects.filter(pk=fight.pk).update(open=False)
    fight.open = False
    fight.proposals.filter(answer=Answer.WAITING).update(answer=Answer.LAPSED)
    _archive_extras(fight, True)


def reopen(fight: Fight) -> None:
    # Another fight can be open only if nothing that counts has happened in it.
    if empty := fight.campaign.open_fight():
        close(empty)
    Fight.objects.filter(pk=fight.pk).update(open=True)
    _archive_extras(fight, False)


def _archive_extras(fight: Fight, archived: bool, **which: Character) -> None:
    extras = fight.combatants.filter(extra=True, **which).values("character")
    Character.objects.filter(pk__in=extras, npc=True).update(archived=archived)


def must_be_open(fight: Fight) -> None:
    fight.refresh_from_db(fields=["open", "round", "range"])
    if not fight.open:
        raise BadInput("fight", "This fight has ended.")

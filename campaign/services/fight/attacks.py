"""Hits and misses: from what was typed, through the rules, into the history."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from random import Random, SystemRandom
from typing import Any

from msgspec import structs

from campaign.models import Campaign, Character, Entry, Fight, Kind, Weapon, Wound
from campaign.models.ammunition import empty_warning, has_a_shot
from campaign.models.facts import AttackFacts, WeaponUsed
from campaign.models.fighters import InFight, aim, in_fight
from campaign.models.replay import health_met_by
from campaign.services.fight import fights
from campaign.services.ledger import belongs, record, refresh, writing, writing_to
from campaign.services.record import hindsight, voids
from rules import BadInput, Damage, Hit, Outcome, rule_set
from rules.attack import EXCEPTIONAL_MARGIN, AttackThrow
from rules.dice import roll
from rules.errors import one_of
from rules.hit import Penetration, Step, as_asked
from rules.recovery.health import Health
from rules.recovery.status import must_be_alive
from rules.systems import RuleSet
from rules.systems.kit import Kit
from rules.throws import Aimed

MOST_TARGETS = 50


@dataclass(frozen=True, kw_only=True)
class Shot:
    """One attack on one target. Gear that is left out is what is wielded or worn, and a roll
    that is left out is rolled. A `throw` or a `dm` implies `to_hit`, and so does a range, its own
    or the fight's, unless there is a `margin`. The range `none` sets the fight's aside."""

    target: Character
    attacker: Character | None = None
    weapon: Weapon | None = None
    damage: Damage | str | None = None
    improvised: bool = False
    armour: int | None = None
    penetration: str | None = None
    bruising: bool | None = None
    first: bool | None = None
    to_hit: bool = False
    throw: int | tuple[int, ...] | None = None
    dm: int | None = None
    margin: int | None = None
    range: str | None = None
    weakened: bool = False
    dice: Sequence[int] | str | None = None
    stopped: Sequence[int] | None = None
    after: Mapping[str, int] | str | None = None
    random_stat: Sequence[str] | str | None = None
    check: int | None = None
    note: str = ""
    shared: bool = False
    description: str = ""
    location: str = ""

    def weapon_used(self) -> Weapon | None:
        """The weapon picked, or else the one wielded, of which typed damage replaces the dice.

        Someone unarmed uses Hands, unless damage is typed: that may stand for any weapon.
        """
        if self.weapon or self.improvised or not self.attacker:
            return self.weapon
        return self.attacker.weapon if self.damage else self.attacker.weapon_or_hands()


@dataclass(frozen=True)
class WorkedOut:
    """`facts` are what the history keeps, so that later edits of gear or rules change nothing.

    `met` is what the gear and the fight so far make of the blow, as arguments for the odds.
    """

    shot: Shot
    weapon: Weapon | None
    throw: AttackThrow | None
    rules: RuleSet
    hit: Hit
    facts: AttackFacts
    ongoing: fights.Ongoing
    met: dict[str, Any]
    attacker: InFight | None

    @property
    def caution(self) -> str:
        """Why the attacker should not be attacking, for a preview. It may cost a query."""
        if not (by := self.attacker):
            return ""
        return f"{by.caution} {empty_warning(by.character, self.weapon)}".strip()

    @property
    def fingerprint(self) -> str:
        """Differs if anything but the defender's choice does, the target's health included."""
        chosen = ("stopped", "after", "steps", "outcome", "label")
        hit = {key: value for key, value in self.facts.hit.items() if key not in chosen}
        who = [each and each.pk for each in (self.shot.target, self.shot.attacker)]
        seen = [self.facts.as_json() | {"hit": hit, "round": None}, who, self.shot.target.cache]
        return sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()


def work_out(shot: Shot, roller: Random | None = None, first: Entry | None = None) -> WorkedOut:
    """`first` is the entry of the attack's first target, if this is a later one."""
    target, attacker, roller = shot.target, shot.attacker, roller or SystemRandom()
    belongs(target.campaign, attacker=attacker, weapon=shot.weapon)
    must_be_alive(target.health, "target")
    ongoing = fights.ongoing(target)
    before = first.number if first else None
    struck, *attacking = in_fight(ongoing.fight, filter(None, [target, attacker]), before)
    by = attacking[0] if attacking else None
    if by and not by.last_gasp:
        must_be_alive(by.character.health, "attacker")
    weapon = shot.weapon_used()
    if not (damage := shot.damage or (weapon and weapon.damage)):
        raise BadInput("damage", "Choose a weapon, or type the damage, such as 3D.")
    aimed = _aim(shot, by, struck, weapon)
    kit, throw = _kit(shot, weapon, aimed), _attack_throw(shot, aimed, roller)
    row = target.rules_in_force
    rules = row.rules
    met = kit.as_asked(rules, first=not ongoing.bled)
    rolls = {"dice": shot.dice, "random_stat": shot.random_stat, "check": shot.check}
    strike = partial(rules.strike, target.health, damage, **met, **rolls)
    if throw and shot.throw is None and any(rolls.values()):
        # A refusal must not depend on how Sickbay's throw fell, or that throw would be lost.
        for margin in (0, EXCEPTIONAL_MARGIN):
            strike(margin=margin)
    margin = throw.margin if throw else shot.margin or 0
    hit = strike(margin=margin, stopped=shot.stopped, after=shot.after, roller=roller)
    suit = kit.protection(rules).suit
    worn = () if hit.outcome is Outcome.MISS else kit.steps(rules)
    facts = AttackFacts(
        rule_set=row.name,
        rules=rules.as_dict(),
        weapon=WeaponUsed(damage=str(weapon.damage), laser=weapon.laser) if weapon else None,
        armour=suit.name if suit else "",
        kit=kit,
        throw=throw,
        hit=_stored(hit, [throw.step, *worn] if throw else worn),
        round=ongoing.fight.round if ongoing.fight else 1,
        range=aimed.range,
        weakened=aimed.weakened,
        standing=rules.wounds_wait and struck.status.can_act,
    )
    return WorkedOut(shot, weapon, throw, rules, hit, facts, ongoing, met, by)


def attack(shots: Sequence[Shot], roller: Random | None = None) -> list[Entry]:
    """One attack, which spends one shot however many targets it has. It may open a fight.

    Each entry has its attacker's `warning`, which is not stored.
    """
    if not 1 <= len(shots) <= MOST_TARGETS:
        raise BadInput("targets", f"An attack has 1 to {MOST_TARGETS} targets.")
    entries: list[Entry] = []
    with writing(shots[0].target.campaign) as campaign:
        for shot in shots:
            _refresh(shot, campaign)
            first = entries[0] if entries else None
            try:
                worked = work_out(shot, roller, first)
            except BadInput as error:
                whose = f"{shot.target}: " if len(shots) > 1 else ""
                raise BadInput(error.field, whose + error.message) from None
            entries.append(_save(worked, first))
            entries[-1].warning = worked.attacker.warning if worked.attacker else ""
    return entries


def attack_in(fight: Fight, shots: Sequence[Shot]) -> list[Entry]:
    with writing(fight.campaign):
        fights.must_be_open(fight)
        return attack(shots)


def must_wield(attacker: Character, shown: str) -> None:
    """Refuse an attack that was set up while the screen showed another weapon in hand."""
    refresh(attacker, attacker.campaign, "attacker")
    if shown != str(attacker.weapon or ""):
        now = attacker.weapon or "nothing"
        raise BadInput("weapon", f"{attacker} wields {now} now. Check the attack.")


def confirm(shot: Shot, seed: str, fingerprint: str) -> Entry:
    """Save what a preview with this seed showed, unless something has changed since."""
    with writing(shot.target.campaign) as campaign:
        _refresh(shot, campaign)
        seen = work_out(replace(shot, stopped=None, after=None), Random(seed))
        if seen.fingerprint != fingerprint:
            raise BadInput("preview", "Something changed after the preview. Check it again.")
        if (shot.stopped, shot.after) != (None, None) and seen.hit.choices:
            hit, facts = _chosen(seen.facts, shot.target.health, shot.stopped, shot.after)
            seen = replace(seen, hit=hit, facts=facts)
        return _save(seen, None, campaign.system.opening_range)


def open_to_choice(entry: Entry) -> bool:
    """A tie can be settled another way until the defender's health next changes."""
    later = Entry.objects.filter(character=entry.character_id, number__gt=entry.number)
    return entry.tied and not later.changed_health().exists()


def choose(
    entry: Entry, stopped: Sequence[int] | None = None, after: Mapping[str, int] | str | None = None
) -> Entry:
    """Void a tied hit, and record the same dice with the defender's own choice."""
    with writing(entry.campaign):
        entry.refresh_from_db()
        if not open_to_choice(entry) or not entry.character or not entry.fight:
            raise BadInput(
                "after" if stopped is None else "stopped",
                "This hit's result can no longer be changed.",
            )
        target, wound = entry.character, Wound.objects.filter(entry=entry).first() or Wound()
        refresh(target, entry.campaign)
        met = health_met_by(entry, target)
        hit, facts = _chosen(entry.facts_as(AttackFacts), met, stopped, after)
        event = rule_set(facts.rules).injury(hit, met, entry.fight.number, facts.round)
        voids.withdraw(entry, "The defender chose another result.")
        kept = ("time", "actor", "fight", "weapon", "weapon_name", "attack", "spent_shot")
        fields = {field: getattr(entry, field) for field in (*kept, "note", "shared")}
        words = {"description": wound.description, "location": wound.location}
        return hindsight.insert(target, Kind.HIT, event, met, facts=facts, **fields, **words)


def reload(character: Character) -> Entry:
    with writing_to(character):
        must_be_alive(character.health)
        if not (weapon := character.weapon) or not weapon.magazine:
            raise BadInput("weapon", f"{character} wields nothing with a magazine.")
        used: dict[str, Any] = {"actor": character, "weapon": weapon, "weapon_name": weapon.name}
        fight = fights.around(character)
        return record(character, Kind.RELOAD, None, "Reloads.", fight=fight, **used)


def _refresh(shot: Shot, campaign: Campaign) -> None:
    refresh(shot.target, campaign, "target")
    if shot.attacker:
        refresh(shot.attacker, campaign, "attacker")


def _chosen(
    facts: AttackFacts,
    health: Health,
    stopped: Sequence[int] | None,
    after: Mapping[str, int] | str | None,
) -> tuple[Hit, AttackFacts]:
    """The same rolls under the same rules, with another choice by the defender."""
    was = facts.hit
    hit = rule_set(facts.rules).strike(health, stopped=stopped, after=after, **as_asked(was))
    hit = replace(hit, rolled=tuple(was["rolled"]))
    opening = [Step(**step) for step in was["steps"] if step["kind"] in ("attack", "worn")]
    return hit, structs.replace(facts, hit=_stored(hit, opening))


def _aim(shot: Shot, attacker: InFight | None, target: InFight, weapon: Weapon | None) -> Aimed:
    """A typed armour figure has no column in the throw's DMs, so only a 0 changes them."""
    worn = () if shot.armour == 0 else None
    return aim(
        attacker, target, weapon, shot.range, dm=shot.dm or 0, weakened=shot.weakened, worn=worn
    )


def _kit(shot: Shot, weapon: Weapon | None, aimed: Aimed) -> Kit:
    """A typed armour figure stands in for all that is worn."""
    worn = shot.target.worn if shot.armour is None else []
    typed = shot.penetration
    return Kit(
        weapon.figures if weapon else None,
        tuple(each.figures for each in worn),
        shot.armour,
        None if typed is None else one_of("penetration", typed, Penetration, "Penetration"),
        shot.bruising,
        shot.first,
        # A margin is the referee's own sum, which is taken to allow for the armour.
        (aimed.counts_armour or shot.margin is not None) if aimed.range else None,
    )


def _attack_throw(shot: Shot, aimed: Aimed, roller: Random) -> AttackThrow | None:
    asked = shot.to_hit or shot.throw is not None or shot.dm is not None
    if asked and shot.margin is not None:
        raise BadInput("margin", "Give the attack throw or its margin, not both.")
    if not asked and (not aimed.range or shot.margin is not None):
        return None
    return aimed.throw(roll(2, roller) if shot.throw is None else shot.throw)


def _stored(hit: Hit, opening: Sequence[Step]) -> dict[str, Any]:
    return json.loads(json.dumps(replace(hit, steps=(*opening, *hit.steps)).as_dict()))


def _save(worked: WorkedOut, first: Entry | None, opening: str | None = None) -> Entry:
    """`first` is the entry for the attack's first target. `opening` is a new fight's range."""
    shot, hit, weapon = worked.shot, worked.hit, worked.weapon
    fight = fights.for_attack(worked.ongoing, shot.attacker, shot.target, opening)
    event = worked.rules.injury(hit, shot.target.health, fight.number, fight.round)
    missed = hit.outcome is Outcome.MISS
    return record(
        shot.target,
        Kind.MISS if missed else Kind.HIT,
        None if missed else event,
        f"{hit.label}.",
        actor=shot.attacker,
        fight=fight,
        attack=first and first.number,
        spent_shot=first.spent_shot if first else has_a_shot(shot.attacker, weapon),
        weapon=weapon,
        weapon_name=weapon.name if weapon else "",
        facts=structs.replace(worked.facts, round=fight.round),
        note=shot.note,
        shared=shot.shared,
        description=shot.description,
        location=shot.location,
    )

"""What the services make true of every entry, and so what pages and the rules rely on."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from campaign.models import ATTACKS, Kind
from campaign.models.history import read_event
from campaign.transfer.campaign_file import records
from campaign.transfer.campaign_file.parsing import require
from campaign.transfer.campaign_file.records import Number, Small, Time
from rules import Damage, Outcome, Stat, rule_set
from rules.attack import AttackThrow
from rules.calendar import LAST_MINUTE
from rules.characteristics import HIGHEST, MOST_HITS, target_of
from rules.hit import Step
from rules.recovery import care, events
from rules.recovery.health import HITS, Health

EVENTS: Mapping[Kind, type[events.Event]] = {
    Kind.CREATED: events.Created,
    Kind.CHANGED: events.Changed,
    Kind.HIT: events.Injured,
    Kind.HARM: events.Injured,
    Kind.HEAL: events.Healed,
    Kind.RECOVERY: events.Healed,
    Kind.FIRST_AID: events.Treated,
    Kind.HOSPITAL: events.Treated,
    Kind.REVIVE: events.Revived,
    Kind.DEATH: events.Died,
    Kind.REST: events.Rested,
    Kind.LASTING: events.Scarred,
    Kind.LIFTED: events.Lifted,
}
IN_A_FIGHT = (*ATTACKS, Kind.ROUND, Kind.FIGHT_END)


class _Choice(Struct):
    stopped: list[Small]
    after: dict[str, Small]
    outcome: Outcome
    label: str


class _Hit(Struct):
    outcome: Outcome
    label: str
    steps: list[Step]
    before: dict[str, Small]
    after: dict[str, Small]
    damage: str
    armour: Small
    margin: Small
    dice: list[Annotated[int, Meta(ge=1, le=6)]]
    dice_sum: Small
    dealt: list[Stat]
    stopped: list[Small]
    random_stat: Stat | None
    check: Small | None
    choices: list[_Choice]


class _Attack(Struct):
    hit: _Hit
    rules: dict[str, Any]
    rule_set: str
    armour: str
    throw: AttackThrow | None
    round: Number


class _Move(Struct):
    start: Time = msgspec.field(name="from")


def check(entry: records.Entry, health: Health) -> events.AnyEvent | None:
    """The entry's event. `health` is its character's, just before it."""
    kind, event = entry.kind, None if entry.change is None else read_event(entry.change)
    require(isinstance(event, EVENTS.get(kind, type(None))), f"Its change does not suit {kind}.")
    require(entry.character or not (event or kind in ATTACKS), "It has no character.")
    require(entry.fight or kind not in IN_A_FIGHT, "It has no fight.")
    opens = isinstance(event, events.Injured) and event.wounds
    require(opens == (entry.wound is not None), "A wound and its injury must go together.")
    if kind in ATTACKS:
        _check_attack(msgspec.convert(entry.detail, _Attack))
    else:
        require("hit" not in entry.detail, "Only an attack has a hit.")
    if kind == Kind.CLOCK:
        msgspec.convert(entry.detail, _Move)
        require(entry.cause is None, "A move of the clock has no cause.")
    if event:
        _check_event(event, health)
    return event


def _check_attack(attack: _Attack) -> None:
    rule_set(attack.rules)
    Damage.parse(attack.hit.damage)
    named = {position for step in attack.hit.steps for position in step.dice}
    require(named <= set(range(len(attack.hit.dice))), "A step names a die that was not rolled.")


def _check_event(event: events.AnyEvent, health: Health) -> None:
    created = isinstance(event, events.Created)
    require(created != bool(health.full), "A character joins once, before all else.")
    if isinstance(event, events.Created):
        require(HITS not in event.full or "reserve" in event.full, "A creature has two figures.")
        require(care.full_values(target_of(event.full)) == event.full, "That is no UPP.")
    if isinstance(event, events.Treated):
        require(event.kind in care.MEDICAL_NEEDED, "There is no such treatment.")
        require(0 < event.minutes <= LAST_MINUTE, "Its length is impossible.")
    if isinstance(event, events.Injured):
        require(0 <= (event.since or 0) <= LAST_MINUTE, "Its date is not in the calendar.")
    stats, most = ([HITS], 2 * MOST_HITS) if health.creature else (list(Stat), HIGHEST)
    credits = getattr(event, "credits", {}) | getattr(event, "trims", {})
    for points in (getattr(event, "lost", {}), getattr(event, "loss", {}), *credits.values()):
        sound = all(stat in stats and 0 < number <= most for stat, number in points.items())
        require(sound, "Its points are impossible.")

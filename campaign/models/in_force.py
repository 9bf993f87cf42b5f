"""The rules and waiting times that someone was under on any day.

They change only between moves of the clock, so each move keeps a copy for the time that it covers.
"""

from collections import defaultdict
from dataclasses import asdict
from typing import Any, NamedTuple

from campaign.models import Campaign, Character, Kind, RuleSet
from rules import rule_set, systems
from rules.recovery.regimen import Durations


class InForce(NamedTuple):
    name: str
    rules: systems.RuleSet
    durations: Durations


def kept_by_a_move(campaign: Campaign) -> dict[str, Any]:
    """The copy for a move's `detail`.

    Characters with rules of their own are named by the position at which they joined.
    """
    joined: dict[RuleSet | None, list[int]] = defaultdict(list)
    apart = campaign.characters.filter(archived=False, rule_set__isnull=False)
    joinings = campaign.entries.live().filter(kind=Kind.CREATED, character__in=apart)
    for entry in joinings.select_related("character__rule_set"):
        assert entry.character
        joined[entry.character.rule_set].append(entry.position)
    own = [_copy(row) | {"joined": positions} for row, positions in joined.items()]
    return {"waits": asdict(campaign.durations), "in_force": [*own, _copy(campaign.rule_set)]}


def in_force(character: Character, time: int) -> InForce:
    """Today's stand in for whatever an older move did not keep."""
    campaign, row = character.campaign, character.rules_in_force
    if time >= campaign.clock:
        return InForce(row.name, row.rules, campaign.durations)
    move = campaign.entries.moves().filter(time__gt=time)[0].detail
    durations = Durations(**move["waits"]) if move.get("waits") else campaign.durations
    kept = _theirs(character, move.get("in_force"), time) or _copy(row)
    return InForce(kept["rule_set"], rule_set(kept["rules"]), durations)


def _theirs(
    character: Character, kept: list[dict[str, Any]] | None, time: int
) -> dict[str, Any] | None:
    """The character's copy among a move's. If it kept none, their last hit has one."""
    entries = character.entries.live()
    if kept:
        *own, usual = kept
        joined = entries.get(kind=Kind.CREATED).position
        if theirs := next((each for each in own if joined in each.get("joined", ())), None):
            return theirs
        if not (character.archived and character.rule_set):
            return usual
    hit = entries.filter(kind=Kind.HIT, time__lte=time).as_played().last()
    return hit.detail if hit else None


def _copy(row: RuleSet | None) -> dict[str, Any]:
    assert row
    return {"rule_set": row.name, "rules": row.rules.as_dict()}

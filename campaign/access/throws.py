"""An attack throw as one viewer may see it. Its DMs give away the numbers of both fighters."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.access.viewer import Viewer
from campaign.models import Character, Entry, Kind
from campaign.models.facts import AttackFacts
from rules import rule_set
from rules.throws import DM, Needs


@dataclass(frozen=True)
class ThrowView:
    """An attack throw as shown. `throw` is the 2D, and `faces` its dice if each is known."""

    throw: int
    faces: tuple[int, ...]
    range: str | None
    needs: Needs


def own_side(
    viewer: Viewer, attacker: Character | None, target: Character, dms: Iterable[DM]
) -> Needs:
    """The DMs that a viewer may see, which is all of them only with both fighters' numbers."""
    sees_attacker = not attacker or viewer.sees_numbers(attacker)
    sees_target = viewer.sees_numbers(target)
    # A secret attacker's weapon is in the target's DMs too, so none of those is shown.
    seen = (each for each in dms if sees_attacker and (sees_target or not each.of_target))
    return Needs(tuple(seen), whole=sees_attacker and sees_target)


def thrown(viewer: Viewer, entry: Entry) -> ThrowView | None:
    """An entry's attack throw, unless showing it would give away the attacker or their DMs."""
    attacker, target = entry.actor, entry.character
    unseen = attacker and attacker.hidden and not viewer.referees(entry.campaign_id)
    facts = entry.facts
    if not (target and isinstance(facts, AttackFacts) and (throw := facts.throw)) or unseen:
        return None
    if attacker and not viewer.sees_numbers(attacker) and _shows_margin(viewer, entry, target):
        return None
    needs = own_side(viewer, attacker, target, throw.dms)
    return ThrowView(throw.throw, throw.faces, facts.range, needs)


def _shows_margin(viewer: Viewer, entry: Entry, target: Character) -> bool:
    """Whether the viewer could read the margin from the wound, where it adds to the damage."""
    rolls = rule_set(entry.facts_as(AttackFacts).rules).rolls(target.health.current)
    return entry.kind == Kind.HIT and rolls.each_point and viewer.sees_numbers(target)
